// Floating literals, and the initial values of variables.

#include "rule.h"

namespace audit {

// C++17 [lex.fcon] allows either neighbour of a value that the type does not hold.
static Allowed literal(const Call &call) {
  std::string digits;
  for (const char character : call.group(1)) {
    if (character != '\'')
      digits += character;
  }
  Real x;
  char *suffix = nullptr;
  x.round_to_odd(mpfr_strtofr(x, digits.c_str(), &suffix, 0, MPFR_RNDZ));
  const Format format = *suffix == '\0'                ? Format::f64
                        : suffix == std::string("f16") ? Format::clang_f16
                                                       : Format::f32;
  return either(round_to(format, x, MPFR_RNDD), round_to(format, x, MPFR_RNDU));
}

RULE("\\[literal (.+)\\]", literal(call));

// A limit has the variable's type already, and keeps its kind of NaN.
#define VARIABLE "\\[(__device__|__constant__|member) (\\w+) x = "
FORMULA(VARIABLE "(std::.+)\\]", "$3");
FORMULA(VARIABLE "([^s].*)\\]", "$2($3)");

RULE("__(half|nv_bfloat16)_raw", Value{call.type(1), a.bits});

} // namespace audit
