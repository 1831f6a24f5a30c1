// The functions of C's <math.h> that have an exact result. What C leaves open is undefined here.
#pragma once

#include "arithmetic.h"
#include "order.h"

namespace tiebreak::model {

// Rounds in double first, so it is only for grids of narrower formats, which the audit confirms.
TIEBREAK_MODEL Value reciprocal_root(Value x) {
  return convert(reciprocal(square_root(convert(x, Format::f64))), x.format);
}

struct Division {
  Value remainder;
  Bits quotient; // the low bits of its magnitude
};

// a - n * b, where n is a / b rounded toward zero (fmod) or to even (remainder, remquo).
TIEBREAK_MODEL Division divide_whole(Value a, Value b, Rounding rounding) {
  if (!is_finite(a) || is_nan(b) || is_zero(b))
    return {not_a_number(a.format), 0};
  if (is_zero(a) || is_infinite(b))
    return {a, 0};
  const Number dividend = normalized(unpack(a), 53);
  const Number divisor = normalized(unpack(b), 53);
  int distance = dividend.exponent - divisor.exponent;
  if (distance < -1)
    return {a, 0};
  // Counting in half units of the divisor leaves room for a dividend one binade below it.
  const Bits modulus = 2 * divisor.significand;
  Bits rest = dividend.significand;
  Bits quotient = 0;
  for (++distance; distance > 0; distance -= 9) {
    const int step = distance < 9 ? distance : 9;
    quotient = (quotient << step) + (rest << step) / modulus;
    rest = (rest << step) % modulus;
  }
  const bool overshoots = rounding == Rounding::ties_to_even && 2 * rest + quotient % 2 > modulus;
  const Number exact = {dividend.negative != overshoots, divisor.exponent - 1,
                        overshoots ? modulus - rest : rest};
  return {round_to(a.format, exact, rounding), overshoots ? quotient + 1 : quotient};
}

TIEBREAK_MODEL Value truncated_remainder(Value a, Value b) {
  return divide_whole(a, b, Rounding::toward_zero).remainder;
}
TIEBREAK_MODEL Value nearest_remainder(Value a, Value b) {
  return divide_whole(a, b, Rounding::ties_to_even).remainder;
}

// remquo's quotient % 8: C promises its sign and three bits.
TIEBREAK_MODEL Value nearest_quotient_bits(Value a, Value b) {
  if (!is_finite(a) || is_nan(b) || is_zero(b))
    return undefined();
  const Division division = divide_whole(a, b, Rounding::ties_to_even);
  return signed_value(Format::i32, is_negative(a) != is_negative(b), division.quotient % 8);
}

// ldexp, scalbn and scalbln.
TIEBREAK_MODEL Value scale(Value x, Value power) {
  if (!is_finite(x))
    return x;
  const int beyond_every_range = 1 << 16;
  const int steps = magnitude(power) < beyond_every_range ? static_cast<int>(magnitude(power))
                                                          : beyond_every_range;
  Number number = unpack(x);
  number.exponent += is_negative(power) ? -steps : steps;
  return round_to(x.format, number, Rounding::ties_to_even);
}

// floor(log2 |x|), for a finite x other than zero.
TIEBREAK_MODEL int binade(Value x) { return normalized(unpack(x), 63).exponent + 63; }

// logb.
TIEBREAK_MODEL Value exponent_of(Value x) {
  if (is_zero(x))
    return infinity(x.format, true);
  return is_finite(x) ? convert(integer(Format::i32, binade(x)), x.format) : absolute(x);
}

// The two results of frexp.
TIEBREAK_MODEL Value split_exponent(Value x) {
  return is_finite(x) ? integer(Format::i32, is_zero(x) ? 0 : binade(x) + 1) : undefined();
}
TIEBREAK_MODEL Value split_significand(Value x) {
  return is_finite(x) ? scale(x, negate(split_exponent(x))) : x;
}

// What modf returns.
TIEBREAK_MODEL Value fractional_part(Value x) {
  return is_infinite(x) ? zero(x.format, is_negative(x)) : truncated_remainder(x, one(x.format));
}

// fdim.
TIEBREAK_MODEL Value positive_difference(Value a, Value b) {
  return less_or_equal(a, b) ? zero(a.format) : subtract(a, b);
}

TIEBREAK_MODEL Value next_after(Value x, Value target) {
  if (unordered(x, target))
    return not_a_number(x.format);
  if (equal(x, target))
    return target;
  if (is_zero(x))
    return signed_value(x.format, is_negative(target), 1);
  return {x.format, less(x, target) != is_negative(x) ? x.bits + 1 : x.bits - 1};
}

} // namespace tiebreak::model
