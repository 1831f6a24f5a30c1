// The error of half and bf16 functions on all 2^16 inputs, against the bounds in bounds.h. The
// reference is the device's double function; the audit confirms the worst cases with MPFR.

#include <tiebreak/sweep.h>

#include <tiebreak/half.h>

#include "bounds.h"

using namespace tiebreak;
using namespace tiebreak::sweep;
using documented::bounds;

// hNAME and its two-lane form h2NAME, in both formats.
#define EACH_FORM(feature, name, value)                                                            \
  do {                                                                                             \
    const auto reference = REFERENCE(value);                                                       \
    accuracy(bounds, OP_IF(feature, __half(__half), h##name), reference);                          \
    accuracy(bounds, OP_IF(feature, __half2(__half2), h2##name), reference);                       \
    accuracy(bounds, OP_IF(feature, __nv_bfloat16(__nv_bfloat16), h##name), reference);            \
    accuracy(bounds, OP_IF(feature, __nv_bfloat162(__nv_bfloat162), h2##name), reference);         \
  } while (false)

__device__ void tiebreak::sweeps() {
  EACH_FORM(1, sqrt, sqrt(a));
  EACH_FORM(1, rsqrt, rsqrt(a));
  EACH_FORM(1, rcp, 1 / a);
  EACH_FORM(1, exp, exp(a));
  EACH_FORM(1, exp2, exp2(a));
  EACH_FORM(1, exp10, exp10(a));
  EACH_FORM(1, log, log(a));
  EACH_FORM(1, log2, log2(a));
  EACH_FORM(1, log10, log10(a));
  EACH_FORM(1, sin, sin(a));
  EACH_FORM(1, cos, cos(a));
  EACH_FORM(TIEBREAK_CUDA_12_8, tanh, tanh(a));
  EACH_FORM(TIEBREAK_CUDA_12_8, tanh_approx, tanh(a));
}
