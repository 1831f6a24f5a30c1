// Classification, signs and two-result functions: C17 7.12 and Annex F, and the CUDA Math API.

#include "rule.h"

#include <climits>

namespace audit {
namespace {

// Counted in the order NaN, infinite, normal, subnormal, zero.
int category(Value x) {
  const Real number = x;
  if (!mpfr_regular_p(number))
    return mpfr_nan_p(number) ? 0 : mpfr_inf_p(number) ? 1 : 4;
  return mpfr_get_exp(number) > min_exponent(x.format) ? 2 : 3;
}

// C leaves zero and NaN to the implementation. CUDA says INT_MIN; CCCL does not say.
Allowed integer_exponent(Value x, bool cuda_library) {
  const Value least = extreme(Format::i32, true);
  const Value other_in_c = integer(Format::i32, is_nan(x) ? INT_MAX : -INT_MAX);
  if (is_zero(x) || is_nan(x))
    return cuda_library ? least : either(least, other_in_c);
  return saturating(Format::i32, binary_exponent(round_to(Format::f64, x)));
}

Value with_sign_of(Value x, Value sign) {
  const Value size = rounded(mpfr_abs, x);
  return is_negative(sign) ? rounded(mpfr_neg, size) : size;
}

} // namespace

RULE("isnan", boolean(category(a) == 0));
RULE("isinf", boolean(category(a) == 1));
RULE("isfinite", boolean(category(a) > 1));
RULE("isnormal", boolean(category(a) == 2));
RULE("signbit", boolean(is_negative(a)));
RULE("CATEGORY_OF\\(.*fpclassify\\)", integer(Format::i32, category(a)));

FORMULA("isless", "a < b");
FORMULA("isgreater", "a > b");
FORMULA("islessequal", "a <= b");
FORMULA("isgreaterequal", "a >= b");
FORMULA("islessgreater", "a < b || a > b");
FORMULA("isunordered", "a != a || b != b");

C_FUNCTION("copysign", 2, with_sign_of(a, b));
FORMULA("std::abs", "fabs(a)");
// copysign sets the sign even of a NaN.
FORMULA("\\[std::signbit\\(copysignf?\\(a, b\\)\\) != 0]", "signbit(b)");

// What a tag does to the payload is the implementation's choice.
RULE("nanf?", quiet_nan(call.result));
RULE("nansf?", signalling_nan(call.result));

C_FUNCTION("ilogb", 1, integer_exponent(a, true));
RULE("cuda::std::ilogb", integer_exponent(a, false));

RULE("REMAINDER_OF\\(.*remquof?\\)", rounded(mpfr_remainder, a, b));
RULE("QUOTIENT_OF\\(.*remquof?\\)", quotient_bits(a, b));
RULE("FRACTION_OF\\(.*modff?\\)", fractional_part(a));
RULE("INTEGER_OF\\(.*modff?\\)", integral(a, MPFR_RNDZ));
RULE("SIGNIFICAND_OF\\(.*frexpf?\\)", frexp_fraction(a));
RULE("EXPONENT_OF\\(.*frexp(f|f16)?\\)", frexp_exponent(a));

// A cast before a function's name converts its result.
FORMULA("\\(bool\\)([a-z_:]+)", "bool($1(a))");
FORMULA("\\((double|_Float16)\\)(std::pow|__builtin_[a-z]+f16)", "$2(a, b)");

} // namespace audit
