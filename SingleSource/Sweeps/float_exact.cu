// Every exact operation on one float or one 32-bit integer, on all 2^32 inputs. The results are
// those of IEEE 754 and C17 7.12, which the CUDA Programming Guide promises with 0 ulp of error.
// A conversion to an integer that cannot hold the result is undefined: digested, but not judged.

#include <tiebreak/sweep.h>

#include <tiebreak/fp8.h>

using namespace tiebreak;
using namespace tiebreak::sweep;

constexpr Rounding nearest = Rounding::ties_to_even;

__device__ void rounding_functions() {
  exact(OP(float(float), rintf), Integral{nearest});
  exact(OP(float(float), nearbyintf), Integral{nearest});
  exact(OP(float(float), roundf), Integral{Rounding::ties_away});
  exact(OP(float(float), truncf), Integral{Rounding::toward_zero});
  exact(OP(float(float), ceilf), Integral{Rounding::up});
  exact(OP(float(float), floorf), Integral{Rounding::down});
  exact(OP(long(float), lrintf), Converted{nearest});
  exact(OP(long(float), lroundf), Converted{Rounding::ties_away});
  exact(OP(long long(float), llrintf), Converted{nearest});
  exact(OP(long long(float), llroundf), Converted{Rounding::ties_away});
}

__device__ void roots_and_reciprocals() {
  exact(OP(float(float), sqrtf), SquareRoot{nearest});
  IN_EACH_MODE(float(float), __fsqrt, SquareRoot);
  exact(EXPR(float(float), 1.0f / a), Reciprocal{nearest});
  IN_EACH_MODE(float(float), __frcp, Reciprocal);
}

__device__ float fraction_of_frexpf(float x) {
  int exponent = 0;
  return frexpf(x, &exponent);
}

__device__ int exponent_of_frexpf(float x) {
  int exponent = 0;
  frexpf(x, &exponent);
  return exponent;
}

__device__ float fraction_of_modff(float x) {
  float whole = 0;
  return modff(x, &whole);
}

__device__ float whole_of_modff(float x) {
  float whole = 0;
  modff(x, &whole);
  return whole;
}

__device__ void parts() {
  exact(EXPR(float(float), -a), MODEL(model::negate(a)));
  exact(OP(float(float), fabsf), MODEL(model::absolute(a)));
  exact(OP(float(float), __saturatef), MODEL(model::saturate(a)));
  exact(OP(float(float), logbf), MODEL(model::exponent_of(a)));
  exact(OP(int(float), ilogbf),
        MODEL(is_finite(a) && !is_zero(a) ? model::integer(Format::i32, model::binade(a))
                                          : model::undefined()));
  exact(OP(float(float), fraction_of_frexpf), MODEL(model::split_significand(a)));
  exact(OP(int(float), exponent_of_frexpf), MODEL(model::split_exponent(a)));
  exact(OP(float(float), fraction_of_modff), MODEL(model::fractional_part(a)));
  exact(OP(float(float), whole_of_modff), Integral{Rounding::toward_zero});
}

template <class R, class T, class Oracle> __device__ void cast(Oracle oracle) {
  exact(EXPR(R(T), static_cast<R>(a)), oracle);
}

template <class R> __device__ R unsaturated(float x) {
  R result;
  result.__x =
      __nv_cvt_float_to_fp8(x, __NV_NOSAT, format_of<R> == Format::e4m3 ? __NV_E4M3 : __NV_E5M2);
  return result;
}

template <class R> __device__ void to_fp8() {
  cast<R, float>(Saturated{nearest});
  exact(OP(R(float), unsaturated<R>), Converted{nearest});
}

__device__ void to_floating() {
  cast<double, float>(Converted{nearest});
  exact(OP(__half(float), __float2half), Converted{nearest});
  IN_EACH_MODE(__half(float), __float2half, Converted);
  exact(OP(__nv_bfloat16(float), __float2bfloat16), Converted{nearest});
  IN_EACH_MODE(__nv_bfloat16(float), __float2bfloat16, Converted);
  to_fp8<__nv_fp8_e4m3>();
  to_fp8<__nv_fp8_e5m2>();
}

__device__ void to_integers() {
  cast<int, float>(Converted{Rounding::toward_zero});
  cast<unsigned, float>(Converted{Rounding::toward_zero});
  cast<long long, float>(Converted{Rounding::toward_zero});
  cast<unsigned long long, float>(Converted{Rounding::toward_zero});
  IN_EACH_MODE(int(float), __float2int, Converted);
  IN_EACH_MODE(unsigned(float), __float2uint, Converted);
  IN_EACH_MODE(long long(float), __float2ll, Converted);
  IN_EACH_MODE(unsigned long long(float), __float2ull, Converted);
}

__device__ void from_integers() {
  cast<float, int>(Converted{nearest});
  cast<float, unsigned>(Converted{nearest});
  cast<double, int>(Converted{nearest});
  cast<double, unsigned>(Converted{nearest});
  IN_EACH_MODE(float(int), __int2float, Converted);
  IN_EACH_MODE(float(unsigned), __uint2float, Converted);
  IN_EACH_MODE(__half(int), __int2half, Converted);
  IN_EACH_MODE(__half(unsigned), __uint2half, Converted);
  IN_EACH_MODE(__nv_bfloat16(int), __int2bfloat16, Converted);
  IN_EACH_MODE(__nv_bfloat16(unsigned), __uint2bfloat16, Converted);
}

__device__ void tiebreak::sweeps() {
  rounding_functions();
  roots_and_reciprocals();
  parts();
  to_floating();
  to_integers();
  from_integers();
}
