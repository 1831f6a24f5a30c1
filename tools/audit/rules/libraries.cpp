// What External/ needs beyond C's functions: the integer members of numeric_limits (C17 5.2.4.2.2),
// and Eigen's names.

#include "rule.h"

namespace audit {
namespace {

// The least normal and the greatest finite value. e8m0 has no Format, since it lacks a zero.
struct Range {
  Value least;
  Value greatest;
};

Range range_of(const Call &call) {
  if (call.says("e8m0"))
    return {number(Format::f64, 0x1p-127), number(Format::f64, 0x1p127)};
  const Format format = call.type(1);
  return {{format, min_normal_bits(format)}, extreme(format, false)};
}

Value decimal_exponent(const Real &x, mpfr_rnd_t rounding, int offset = 0) {
  Real logarithm;
  mpfr_log10(logarithm, x, MPFR_RNDN);
  return integer(Format::i32, mpfr_get_si(logarithm, rounding) + offset);
}

Value decimal_digits(int binary_digits, mpfr_rnd_t rounding, int offset = 0) {
  return decimal_exponent(power_of_two(Format::f64, binary_digits), rounding, offset);
}

} // namespace

using tiebreak::layout::has_infinity;
using tiebreak::layout::has_nan;

#define MEMBER(name, ...) RULE("numeric_limits<(.+)>::" name, __VA_ARGS__)
MEMBER("is_specialized", boolean(true));
MEMBER("is_signed", boolean(sign_bit(call.type(1)) != 0));
MEMBER("has_(infinity|signaling_NaN)", boolean(has(call.type(1), has_infinity)));
MEMBER("has_quiet_NaN", boolean(has(call.type(1), has_nan)));
MEMBER("radix", integer(Format::i32, 2));
MEMBER("round_error", number(call.type(1), 0.5));
MEMBER("digits", integer(Format::i32, fraction_bits(call.type(1)) + 1));
MEMBER("digits10", decimal_digits(fraction_bits(call.type(1)), MPFR_RNDD));
MEMBER("max_digits10", decimal_digits(fraction_bits(call.type(1)) + 1, MPFR_RNDU, 1));
MEMBER("min_exponent", frexp_exponent(range_of(call).least));
MEMBER("max_exponent", frexp_exponent(range_of(call).greatest));
MEMBER("min_exponent10", decimal_exponent(range_of(call).least, MPFR_RNDU));
MEMBER("max_exponent10", decimal_exponent(range_of(call).greatest, MPFR_RNDD));

// A library need not know CUDA's own types, and then each member is zero.
RULE("has_limits<(.+)>", anything(Format::boolean));
RULE("unguarded_max<(.+)>", either(extreme(call.type(1), false), number(call.type(1), 0)));

FORMULA("NumTraits<(.+)>::(epsilon|lowest|infinity|quiet_NaN)", "numeric_limits<$1>::$2()");
FORMULA("NumTraits<(.+)>::highest", "numeric_limits<$1>::max()");
FORMULA("(min|max)Coeff<Eigen::PropagateNumbers>", "f$1(a, b)");
FORMULA("(min|max)Coeff<Eigen::PropagateNaN>", "a != a ? a : b != b ? b : f$1(a, b)");

} // namespace audit
