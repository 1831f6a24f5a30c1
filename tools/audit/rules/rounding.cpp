// Rounding to a whole number: C17 7.12.9, and the CUDA Math API for half and bf16.

#include "rule.h"

namespace audit {

C_FUNCTION("round", 1, integral(a, MPFR_RNDNA));
C_FUNCTION("rint|nearbyint|roundeven", 1, integral(a, MPFR_RNDN));
C_FUNCTION("ceil", 1, integral(a, MPFR_RNDU));
C_FUNCTION("floor", 1, integral(a, MPFR_RNDD));
C_FUNCTION("trunc", 1, integral(a, MPFR_RNDZ));
C_FUNCTION("ll?round", 1, to_integer(Format::i64, a, MPFR_RNDNA));
C_FUNCTION("ll?rint", 1, to_integer(Format::i64, a, MPFR_RNDN));

FORMULA("h2?(rint|ceil|floor|trunc)", "$1(a)");

} // namespace audit
