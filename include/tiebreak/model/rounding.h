// The model's core: take a value apart, and round an exact result into a format.
#pragma once

#include "../format.h"

namespace tiebreak {

enum class Rounding { ties_to_even, ties_away, toward_zero, up, down };

namespace model {

// significand * 2^exponent. Where bits were lost, the lowest one is set in their place; that is
// sound as long as it lies two places or more below the last one that rounding keeps.
struct Number {
  bool negative;
  int exponent;
  Bits significand;
};

TIEBREAK_FUNCTION constexpr Value undefined() { return {Format::none, 0}; }
TIEBREAK_FUNCTION constexpr Value boolean(bool truth) { return {Format::boolean, truth ? 1U : 0U}; }
TIEBREAK_FUNCTION constexpr Value integer(Format format, long long number) {
  return {format, static_cast<Bits>(number) & low_bits(width(format))};
}
TIEBREAK_FUNCTION constexpr Value zero(Format format, bool negative = false) {
  return signed_value(format, negative, 0);
}
TIEBREAK_FUNCTION constexpr Value one(Format format) {
  return {format, static_cast<Bits>(bias(format)) << fraction_bits(format)};
}
TIEBREAK_FUNCTION constexpr Value largest_finite(Format format, bool negative = false) {
  return signed_value(format, negative, largest_bits(format));
}

// A format without NaN has its largest value instead.
TIEBREAK_FUNCTION constexpr Value not_a_number(Format format) {
  return {format, has(format, layout::has_nan) ? quiet_nan_bits(format) : largest_bits(format)};
}

// A format without infinity has NaN instead, or failing that its largest value.
TIEBREAK_FUNCTION constexpr Value infinity(Format format, bool negative = false) {
  return signed_value(format, negative,
                      largest_bits(format) + (has(format, layout::has_nan) ? 1 : 0));
}

// For finite values and integers.
TIEBREAK_FUNCTION constexpr Number unpack(Value x) {
  if (!is_floating(x.format))
    return {is_negative(x), 0, magnitude(x)};
  const int fraction = fraction_bits(x.format);
  const int field = static_cast<int>(magnitude(x) >> fraction);
  const int above_subnormal = field == 0 ? 0 : field - 1;
  return {is_negative(x), min_exponent(x.format) + above_subnormal - fraction,
          magnitude(x) - (static_cast<Bits>(above_subnormal) << fraction)};
}

// The same number, which is not zero, with its leading bit moved up to `position`.
TIEBREAK_FUNCTION Number normalized(Number x, int position) {
  const int shift = position - top_bit(x.significand);
  return {x.negative, x.exponent - shift, x.significand << shift};
}

// |x| in units of 2^unit, rounded to a whole number, which must fit in 64 bits.
TIEBREAK_MODEL Bits whole_units(Number x, int unit, Rounding rounding) {
  const int dropped = unit - x.exponent;
  if (dropped <= 0)
    return x.significand << -dropped;
  const Bits kept = dropped >= 64 ? 0 : x.significand >> dropped;
  const Bits rest = x.significand & low_bits(dropped);
  const bool half_or_more = dropped <= 64 && rest >= bit(dropped - 1);
  const bool tie = half_or_more && rest == bit(dropped - 1);
  bool away = false;
  switch (rounding) {
  case Rounding::ties_to_even:
    away = tie ? kept % 2 == 1 : half_or_more;
    break;
  case Rounding::ties_away:
    away = half_or_more;
    break;
  case Rounding::toward_zero:
    break;
  case Rounding::up:
  case Rounding::down:
    away = rest != 0 && x.negative == (rounding == Rounding::down);
    break;
  }
  return away ? kept + 1 : kept;
}

TIEBREAK_MODEL Value overflow(Format format, bool negative, Rounding rounding) {
  const bool inward =
      rounding == Rounding::toward_zero || rounding == (negative ? Rounding::up : Rounding::down);
  return inward ? largest_finite(format, negative) : infinity(format, negative);
}

TIEBREAK_MODEL Value round_to(Format format, Number x, Rounding rounding) {
  if (x.significand == 0)
    return zero(format, x.negative);
  const int leading = x.exponent + top_bit(x.significand);
  if (leading > max_exponent(format))
    return overflow(format, x.negative, rounding);
  const int above_subnormal = leading > min_exponent(format) ? leading - min_exponent(format) : 0;
  const int unit = min_exponent(format) + above_subnormal - fraction_bits(format);
  // The leading bit, and a carry out of it, add themselves to the exponent field.
  const Bits bits = (static_cast<Bits>(above_subnormal) << fraction_bits(format)) +
                    whole_units(x, unit, rounding);
  if (bits > largest_bits(format))
    return overflow(format, x.negative, rounding);
  return signed_value(format, x.negative, bits);
}

// rint, round, trunc, ceil and floor.
TIEBREAK_MODEL Value round_to_integral(Value x, Rounding rounding) {
  const Number number = unpack(x);
  if (!is_finite(x) || number.exponent >= 0)
    return x;
  return round_to(x.format, {number.negative, 0, whole_units(number, 0, rounding)}, rounding);
}

// Undefined for NaN and for a result that the integer format cannot hold.
TIEBREAK_MODEL Value to_integer(Value x, Format format, Rounding rounding) {
  const Number number = unpack(x);
  if (is_zero(x))
    return zero(format);
  if (!is_finite(x) || number.exponent + top_bit(number.significand) >= 64)
    return undefined();
  const Bits whole = whole_units(number, 0, rounding);
  if (whole > (number.negative ? sign_bit(format) : largest_bits(format)))
    return undefined();
  return signed_value(format, number.negative, whole);
}

// Between any two formats.
TIEBREAK_MODEL Value convert(Value x, Format format, Rounding rounding = Rounding::ties_to_even) {
  if (format == Format::boolean)
    return boolean(!is_zero(x));
  if (!is_floating(format))
    return to_integer(x, format, rounding);
  if (is_nan(x))
    return not_a_number(format);
  if (is_infinite(x))
    return infinity(format, is_negative(x));
  return round_to(format, unpack(x), rounding);
}

// As convert, but what is out of range, infinity too, becomes the nearest finite value.
TIEBREAK_MODEL Value convert_saturating(Value x, Format format,
                                        Rounding rounding = Rounding::ties_to_even) {
  const Value result = convert(x, format, rounding);
  if (is_nan(x) || (result.format == format && is_finite(result)))
    return result;
  if (!is_floating(format) && is_negative(x))
    return {format, sign_bit(format)};
  return largest_finite(format, is_negative(x));
}

} // namespace model
} // namespace tiebreak
