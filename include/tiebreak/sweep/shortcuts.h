// The model takes hundreds of instructions. Within a run of inputs that share a sign and a binade,
// a few are enough to confirm a result. A shortcut can only confirm: what it does not, the model
// judges. It sees runs of 32-bit inputs, aligned to their length of at most 256.
#pragma once

#include "../model.h"
#include "plan.h"

namespace tiebreak::sweep {

template <bool condition, class Then, class Else> struct Choose {
  using Type = Then;
};
template <class Then, class Else> struct Choose<false, Then, Else> {
  using Type = Else;
};

template <Format format> using Word = typename Choose<(width(format) > 32), Bits, unsigned>::Type;

// One NaN stands for all: the one that NVIDIA's narrow instructions give.
template <class Bitstring> TIEBREAK_FUNCTION Bitstring canonical(Format format, Bitstring bits) {
  if (!has(format, layout::has_nan))
    return bits;
  const auto nan = static_cast<Bitstring>(sign_bit(format) - 1);
  const Bits last_number = largest_bits(format) + (has(format, layout::has_infinity) ? 1 : 0);
  return (bits & nan) > static_cast<Bitstring>(last_number) ? nan : bits;
}

// What a shortcut knows of its operation.
struct Rule {
  Format source;
  Format target;
  Rounding rounding;
  bool to_whole_number;
};

// Rounding off the low bits of a number makes steps of one width and one height.
template <class Bitstring> struct Staircase {
  using Result = Bitstring;

  unsigned offset; // the magnitude's low bits are input * direction + offset
  unsigned direction;
  unsigned shift;
  unsigned carry;
  unsigned to_even;
  Result base;
  Result height;
  bool usable;
  bool undefined; // on the whole run

  TIEBREAK_FUNCTION unsigned step(unsigned input) const {
    const unsigned low = input * direction + offset;
    return (low + carry + (low >> shift & to_even)) >> shift;
  }

  // Zero if it confirms the result.
  TIEBREAK_FUNCTION Result doubt(unsigned input, Result got) const {
    return got ^ (base + step(input) * height);
  }

  // `wanted` is the model, monotonic in the magnitude. Its results at the two ends of the run give
  // the height of the steps.
  template <class Model>
  TIEBREAK_FUNCTION static Staircase over(Rule rule, unsigned first, unsigned last, Model wanted) {
    const bool descends = !is_floating(rule.source) && is_negative({rule.source, first});
    const unsigned least = descends ? last : first;
    const unsigned most = descends ? first : last;
    const Value low = wanted(least);
    const Value high = wanted(most);
    const auto rise = static_cast<Result>(high.bits - low.bits);
    Staircase stairs{};
    stairs.base = static_cast<Result>(low.bits);
    stairs.undefined = low.format == Format::none && high.format == Format::none;
    const bool defined = low.format == rule.target && high.format == rule.target;
    stairs.usable = defined && rise == 0;
    const model::Number number = model::unpack({rule.source, least});
    if (rise == 0 || !defined || !is_finite({rule.target, high.bits}) ||
        number.significand < longest_run)
      return stairs;

    stairs.set_width(rule, number);
    stairs.direction = descends ? ~0U : 1U;
    stairs.offset -= least * stairs.direction;
    // A step is a power of two high, and goes down for a negative integer.
    const unsigned steps = stairs.step(most) - stairs.step(least);
    const bool falls = !is_floating(rule.target) && number.negative;
    const int scale = steps == 0 ? -1 : top_bit(falls ? 0 - rise : rise) - top_bit(steps);
    const Result height = scale < 0 ? 0 : Result{1} << scale;
    stairs.height = falls ? 0 - height : height;
    stairs.base -= stairs.step(least) * stairs.height;
    stairs.usable = steps * stairs.height == rise;
    return stairs;
  }

private:
  TIEBREAK_FUNCTION void set_width(Rule rule, model::Number least) {
    const int leading = least.exponent + top_bit(least.significand);
    const int binade = leading > min_exponent(rule.target) ? leading : min_exponent(rule.target);
    const int unit = rule.to_whole_number ? 0 : binade - fraction_bits(rule.target);
    const int dropped = unit - least.exponent;
    // Dropping more than a float's 24 digits and two more rounds alike.
    shift = dropped < 0 ? 0 : dropped > 26 ? 26 : dropped;
    const unsigned step_width = 1U << shift;
    offset = static_cast<unsigned>(least.significand) & (2 * step_width - 1);
    to_even = rule.rounding == Rounding::ties_to_even && dropped > 0 ? 1 : 0;
    if (rule.rounding == Rounding::ties_to_even || rule.rounding == Rounding::ties_away)
      carry = step_width / 2 - to_even;
    else if (rule.rounding == (least.negative ? Rounding::down : Rounding::up))
      carry = step_width - 1;
  }
};

// A float square root or reciprocal is right if the exact one lies between the two boundaries at
// which rounding leaves it. Multiplying shows that; the model would have to divide.
template <bool is_root> struct Bracket {
  using Result = unsigned;
  static constexpr unsigned unity = 1U << 23;
  static constexpr bool undefined = false;

  unsigned input_offset;  // from the bits to the significand
  unsigned result_offset; // likewise
  unsigned scale;         // of a radicand, to quarters of the root's unit squared
  unsigned below;         // how many half units the lower boundary lies below the result
  unsigned rounds_up;     // 1 if the upper boundary is the one that belongs to the result
  bool usable;
  bool gives_nan;

  TIEBREAK_FUNCTION unsigned doubt(unsigned input, unsigned got) const {
    if (gives_nan)
      return got ^ 0x7fffffff;
    const unsigned operand = input - input_offset;
    const unsigned result = got - result_offset;
    const unsigned low = 2 * result - below;
    const Bits exact = is_root ? Bits{operand} * scale : bit(48);
    const Bits excess = exact - rounds_up - Bits{low} * (is_root ? low : operand);
    return excess < (is_root ? 4 * low + 4 : 2 * operand) && result - unity <= unity ? 0 : 1;
  }

  template <class Model>
  TIEBREAK_FUNCTION static Bracket over(Rule rule, unsigned first, unsigned, Model) {
    const bool negative = first >> 31 != 0;
    const unsigned field = first >> 23 & 0xff;
    // The one in which results have from 2^23 to 2^24 units.
    const unsigned result_field = is_root ? (field + 127) / 2 : 253 - field;
    const bool away = rule.rounding == (negative ? Rounding::down : Rounding::up);
    Bracket made{};
    made.input_offset = (first & 0xff800000) - unity;
    made.result_offset = (first & 0x80000000) + (result_field - 1) * unity;
    made.scale = field % 2 == 1 ? 1U << 25 : 1U << 26;
    made.below = rule.rounding == Rounding::ties_to_even ? 1 : away ? 2 : 0;
    made.rounds_up = away ? 1 : 0;
    made.gives_nan = is_nan({Format::f32, first}) || (is_root && first > 0x80000000);
    made.usable = made.gives_nan || (field > 0 && field < (is_root ? 255 : 253));
    return made;
  }
};

} // namespace tiebreak::sweep
