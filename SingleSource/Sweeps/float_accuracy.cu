// The error of float functions and fast intrinsics, against the bounds in bounds.h: on all 2^32
// inputs, or on 2^30 seeded pairs. The reference is the device's double function, whose own error
// is a few billionths of a float's ulp. The audit confirms the worst cases and a sample with MPFR.

#include <tiebreak/sweep.h>

#include "bounds.h"

// It came with CUDA 12.8, and clang's headers do not declare it.
#if !TIEBREAK_CLANG && TIEBREAK_CUDA_VERSION >= 12080
#define NVIDIA_FAST_TANH 1
#else
#define NVIDIA_FAST_TANH 0
#endif

using namespace tiebreak;
using namespace tiebreak::sweep;
using documented::bounds;

#define BOTH_RESULTS(name, function)                                                               \
  __device__ float sine_of_##name(float x) {                                                       \
    float sine = 0, cosine = 0;                                                                    \
    function(x, &sine, &cosine);                                                                   \
    return sine;                                                                                   \
  }                                                                                                \
  __device__ float cosine_of_##name(float x) {                                                     \
    float sine = 0, cosine = 0;                                                                    \
    function(x, &sine, &cosine);                                                                   \
    return cosine;                                                                                 \
  }

BOTH_RESULTS(sincosf, sincosf)
BOTH_RESULTS(sincospif, sincospif)
BOTH_RESULTS(fast_sincosf, __sincosf)

__device__ void library_functions() {
  accuracy(bounds, OP(float(float), sqrtf), REFERENCE(sqrt(a)));
  accuracy(bounds, OP(float(float), rsqrtf), REFERENCE(rsqrt(a)));
  accuracy(bounds, OP(float(float), cbrtf), REFERENCE(cbrt(a)));
  accuracy(bounds, OP(float(float), rcbrtf), REFERENCE(rcbrt(a)));
  accuracy(bounds, OP(float(float, float), hypotf), REFERENCE(hypot(a, b)));
  accuracy(bounds, OP(float(float, float), rhypotf), REFERENCE(rhypot(a, b)));
  accuracy(bounds, OP(float(float), expf), REFERENCE(exp(a)));
  accuracy(bounds, OP(float(float), exp2f), REFERENCE(exp2(a)));
  accuracy(bounds, OP(float(float), exp10f), REFERENCE(exp10(a)));
  accuracy(bounds, OP(float(float), expm1f), REFERENCE(expm1(a)));
  accuracy(bounds, OP(float(float), logf), REFERENCE(log(a)));
  accuracy(bounds, OP(float(float), log2f), REFERENCE(log2(a)));
  accuracy(bounds, OP(float(float), log10f), REFERENCE(log10(a)));
  accuracy(bounds, OP(float(float), log1pf), REFERENCE(log1p(a)));
  accuracy(bounds, OP(float(float, float), powf), REFERENCE(pow(a, b)));
  accuracy(bounds, OP(float(float), sinf), REFERENCE(sin(a)));
  accuracy(bounds, OP(float(float), cosf), REFERENCE(cos(a)));
  accuracy(bounds, OP(float(float), tanf), REFERENCE(tan(a)));
  accuracy(bounds, OP(float(float), sinpif), REFERENCE(sinpi(a)));
  accuracy(bounds, OP(float(float), cospif), REFERENCE(cospi(a)));
  accuracy(bounds, OP(float(float), asinf), REFERENCE(asin(a)));
  accuracy(bounds, OP(float(float), acosf), REFERENCE(acos(a)));
  accuracy(bounds, OP(float(float), atanf), REFERENCE(atan(a)));
  accuracy(bounds, OP(float(float, float), atan2f), REFERENCE(atan2(a, b)));
  accuracy(bounds, OP(float(float), sinhf), REFERENCE(sinh(a)));
  accuracy(bounds, OP(float(float), coshf), REFERENCE(cosh(a)));
  accuracy(bounds, OP(float(float), tanhf), REFERENCE(tanh(a)));
  accuracy(bounds, OP(float(float), asinhf), REFERENCE(asinh(a)));
  accuracy(bounds, OP(float(float), acoshf), REFERENCE(acosh(a)));
  accuracy(bounds, OP(float(float), atanhf), REFERENCE(atanh(a)));
  accuracy(bounds, OP(float(float), erff), REFERENCE(erf(a)));
  accuracy(bounds, OP(float(float), erfcf), REFERENCE(erfc(a)));
  accuracy(bounds, OP(float(float), erfinvf), REFERENCE(erfinv(a)));
  accuracy(bounds, OP(float(float), erfcinvf), REFERENCE(erfcinv(a)));
  accuracy(bounds, OP(float(float), erfcxf), REFERENCE(erfcx(a)));
  accuracy(bounds, OP(float(float), normcdff), REFERENCE(normcdf(a)));
  accuracy(bounds, OP(float(float), normcdfinvf), REFERENCE(normcdfinv(a)));
  accuracy(bounds, OP(float(float), tgammaf), REFERENCE(tgamma(a)));
  accuracy(bounds, OP(float(float), lgammaf), REFERENCE(lgamma(a)));
  accuracy(bounds, OP(float(float), cyl_bessel_i0f), REFERENCE(cyl_bessel_i0(a)));
  accuracy(bounds, OP(float(float), cyl_bessel_i1f), REFERENCE(cyl_bessel_i1(a)));
  accuracy(bounds, OP(float(float), j0f), REFERENCE(j0(a)));
  accuracy(bounds, OP(float(float), j1f), REFERENCE(j1(a)));
  accuracy(bounds, OP(float(float), y0f), REFERENCE(y0(a)));
  accuracy(bounds, OP(float(float), y1f), REFERENCE(y1(a)));
  accuracy(bounds, OP(float(float), sine_of_sincosf), REFERENCE(sin(a)));
  accuracy(bounds, OP(float(float), cosine_of_sincosf), REFERENCE(cos(a)));
  accuracy(bounds, OP(float(float), sine_of_sincospif), REFERENCE(sinpi(a)));
  accuracy(bounds, OP(float(float), cosine_of_sincospif), REFERENCE(cospi(a)));
}

__device__ void fast_intrinsics() {
  accuracy(bounds, OP(float(float), __frsqrt_rn), REFERENCE(rsqrt(a)));
  accuracy(bounds, OP(float(float, float), __fdividef), REFERENCE(a / b));
  accuracy(bounds, OP(float(float), __expf), REFERENCE(exp(a)));
  accuracy(bounds, OP(float(float), __exp10f), REFERENCE(exp10(a)));
  accuracy(bounds, OP(float(float), __logf), REFERENCE(log(a)));
  accuracy(bounds, OP(float(float), __log2f), REFERENCE(log2(a)));
  accuracy(bounds, OP(float(float), __log10f), REFERENCE(log10(a)));
  accuracy(bounds, OP(float(float), __sinf), REFERENCE(sin(a)));
  accuracy(bounds, OP(float(float), __cosf), REFERENCE(cos(a)));
  accuracy(bounds, OP(float(float), sine_of_fast_sincosf), REFERENCE(sin(a)));
  accuracy(bounds, OP(float(float), cosine_of_fast_sincosf), REFERENCE(cos(a)));
  accuracy(bounds, OP(float(float), __tanf), REFERENCE(tan(a)));
  accuracy(bounds, OP(float(float, float), __powf), REFERENCE(pow(a, b)));
  accuracy(bounds, OP_IF(NVIDIA_FAST_TANH, float(float), __tanhf), REFERENCE(tanh(a)));
}

__device__ void tiebreak::sweeps() {
  library_functions();
  fast_intrinsics();
}
