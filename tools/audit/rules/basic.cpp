// The exact functions that tests of several areas call: C17 7.12 and Annex F, and the CUDA Math
// API.

#include "rule.h"

namespace audit {

C_FUNCTION("fma", 3, rounded(mpfr_fma, a, b, c));
C_FUNCTION("sqrt", 1, rounded(mpfr_sqrt, a));
C_FUNCTION("fabs", 1, rounded(mpfr_abs, a));
C_FUNCTION("fmod", 2, rounded(mpfr_fmod, a, b));
C_FUNCTION("remainder", 2, rounded(mpfr_remainder, a, b));
C_FUNCTION("fdim", 2, rounded(mpfr_dim, a, b));
C_FUNCTION("nextafter", 2, next_after(a, b));
C_FUNCTION("ldexp|scalbl?n", 1, scaled(a, b));
C_FUNCTION("logb", 1, binary_exponent(a));

} // namespace audit
