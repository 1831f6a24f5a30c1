// The error of double functions, against the bounds in bounds.h, on a seeded sample. Nothing on
// the device is precise enough to judge them: it prints each result, and the audit asks MPFR.

#include <tiebreak/sweep.h>

#include "bounds.h"

using namespace tiebreak;
using namespace tiebreak::sweep;
using documented::bounds;

__device__ void tiebreak::sweeps() {
  accuracy(bounds, OP(double(double), rsqrt));
  accuracy(bounds, OP(double(double), cbrt));
  accuracy(bounds, OP(double(double), rcbrt));
  accuracy(bounds, OP(double(double, double), hypot));
  accuracy(bounds, OP(double(double, double), rhypot));
  accuracy(bounds, OP(double(double), exp));
  accuracy(bounds, OP(double(double), exp2));
  accuracy(bounds, OP(double(double), exp10));
  accuracy(bounds, OP(double(double), expm1));
  accuracy(bounds, OP(double(double), log));
  accuracy(bounds, OP(double(double), log2));
  accuracy(bounds, OP(double(double), log10));
  accuracy(bounds, OP(double(double), log1p));
  accuracy(bounds, OP(double(double, double), pow));
  accuracy(bounds, OP(double(double), sin));
  accuracy(bounds, OP(double(double), cos));
  accuracy(bounds, OP(double(double), tan));
  accuracy(bounds, OP(double(double), sinpi));
  accuracy(bounds, OP(double(double), cospi));
  accuracy(bounds, OP(double(double), asin));
  accuracy(bounds, OP(double(double), acos));
  accuracy(bounds, OP(double(double), atan));
  accuracy(bounds, OP(double(double, double), atan2));
  accuracy(bounds, OP(double(double), sinh));
  accuracy(bounds, OP(double(double), cosh));
  accuracy(bounds, OP(double(double), tanh));
  accuracy(bounds, OP(double(double), asinh));
  accuracy(bounds, OP(double(double), acosh));
  accuracy(bounds, OP(double(double), atanh));
  accuracy(bounds, OP(double(double), erf));
  accuracy(bounds, OP(double(double), erfc));
  accuracy(bounds, OP(double(double), erfinv));
  accuracy(bounds, OP(double(double), erfcinv));
  accuracy(bounds, OP(double(double), erfcx));
  accuracy(bounds, OP(double(double), normcdf));
  accuracy(bounds, OP(double(double), normcdfinv));
  accuracy(bounds, OP(double(double), tgamma));
  accuracy(bounds, OP(double(double), lgamma));
  accuracy(bounds, OP(double(double), cyl_bessel_i0));
  accuracy(bounds, OP(double(double), cyl_bessel_i1));
  accuracy(bounds, OP(double(double), j0));
  accuracy(bounds, OP(double(double), j1));
  accuracy(bounds, OP(double(double), y0));
  accuracy(bounds, OP(double(double), y1));
}
