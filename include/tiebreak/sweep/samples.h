// Seeded operands for operations that have too many inputs to try them all. They are made by
// integer code from the input's number alone, so every toolchain and launch sees the same.
#pragma once

#include "../digest.h"
#include "../model.h"
#include "plan.h"

namespace tiebreak::sweep {

class Dice {
public:
  TIEBREAK_FUNCTION explicit Dice(Bits seed) : state(seed) { word(); }

  TIEBREAK_FUNCTION Bits word() {
    state = mix(mix(state, 0x2545f4914f6cdd1d), 0);
    return state;
  }

  // From 0 to sides - 1, for up to 2^16 sides.
  TIEBREAK_FUNCTION int roll(int sides) {
    small = small * 0x915f77f5U + static_cast<unsigned>(state >> 32 | 1);
    return static_cast<int>((small >> 16) * static_cast<unsigned>(sides) >> 16);
  }

  // From -reach to reach.
  TIEBREAK_FUNCTION int around(int reach) { return roll(2 * reach + 1) - reach; }

private:
  Bits state;
  unsigned small = 0x9e3779b9;
};

// Short patterns make exact results and ties; those one unit from short, their neighbours.
TIEBREAK_FUNCTION Bits hard_pattern(int size, Dice &dice) {
  const Bits random = dice.word();
  const Bits tail = low_bits(dice.roll(size + 1));
  const int kind = dice.roll(8);
  const Bits head = kind == 0 ? 0 : kind == 1 ? ~Bits{0} : random;
  const Bits pattern = kind >= 6   ? random
                       : kind >= 4 ? head & ~tail
                                   : (head & ~tail) + dice.around(1);
  return pattern & low_bits(size);
}

TIEBREAK_FUNCTION constexpr int top_field(Format format) {
  return (1 << exponent_bits(format)) - 1;
}
TIEBREAK_FUNCTION constexpr int field_of(Value x) {
  return static_cast<int>(magnitude(x) >> fraction_bits(x.format));
}

TIEBREAK_FUNCTION Value assembled(Format format, int field, Bits fraction, Dice &dice) {
  const int fitted = field < 0 ? 0 : field > top_field(format) ? top_field(format) : field;
  return signed_value(format, dice.roll(2) == 0,
                      static_cast<Bits>(fitted) << fraction_bits(format) | fraction);
}

TIEBREAK_FUNCTION Value with_field(Format format, int field, Dice &dice) {
  return assembled(format, field, hard_pattern(fraction_bits(format), dice), dice);
}

// Anywhere; at either end of the format; or near 1, out to the ends of the narrower formats.
TIEBREAK_FUNCTION Value hard_value(Format format, Dice &dice) {
  const int top = top_field(format);
  const int kind = dice.roll(8);
  const int centre = kind == 0 ? 0 : kind == 1 ? top - 1 : bias(format);
  const int wide = bias(format) < 160 ? bias(format) : 160;
  const int reach = kind < 3    ? 2
                    : kind == 3 ? bias(format)
                    : kind == 4 ? wide
                                : wide / (2 * kind - 8);
  return with_field(format, centre + dice.around(reach), dice);
}

TIEBREAK_FUNCTION Value nudged(Value x, Dice &dice) {
  return {x.format, (x.bits + dice.around(2)) & low_bits(width(x.format))};
}

template <Format format, int arity>
TIEBREAK_HOST_DEVICE TIEBREAK_OUTLINE Operands hard_sample(unsigned number) {
  Dice dice(number);
  if constexpr (!is_floating(format)) {
    const Bits size = hard_pattern(width(format), dice) >> dice.roll(width(format));
    return {signed_value(format, dice.roll(2) == 0, size).bits, 0, 0};
  } else {
    constexpr int digits = fraction_bits(format) + 1;
    // Neighbouring inputs share a recipe, so that a warp does not diverge.
    const unsigned recipe = number >> 13 & 7;
    Value a = hard_value(format, dice);
    Value b = hard_value(format, dice);
    const int field = field_of(a);
    const int end = dice.roll(4) == 0 ? top_field(format) - 1 : 2 - dice.roll(digits + 4);
    if constexpr (arity == 1) {
      if (recipe < 2) // an exact square root, or nearly
        a = nudged(model::multiply(b, b), dice);
      return {a.bits, 0, 0};
    }
    if (recipe == 0) // a sum cancels
      b = nudged(model::copy_sign(a, b), dice);
    else if (recipe == 1) // an exact quotient, or nearly
      a = nudged(model::multiply(a, b), dice);
    else if (recipe < 6) // a product or a quotient at an end of the format; a sum with a tie
      b = with_field(format,
                     recipe == 2   ? end + bias(format) - field
                     : recipe == 3 ? field + bias(format) - end
                                   : field + dice.around(digits + 2),
                     dice);
    if constexpr (arity == 2)
      return {a.bits, b.bits, 0};
    const Value product = model::multiply(a, b);
    const unsigned addend = number >> 16 & 3;
    const Value c = addend == 0 ? nudged(model::negate(product), dice)
                    : addend == 1
                        ? hard_value(format, dice)
                        : with_field(format, field_of(product) + dice.around(2 * digits), dice);
    return {a.bits, b.bits, c.bits};
  }
}

// Where functions take all their values, with some from the whole range and some close to 1.
TIEBREAK_FUNCTION Value spread_value(Format format, Dice &dice) {
  const Bits fraction = dice.word() >> (64 - fraction_bits(format));
  const int kind = dice.roll(8);
  if (kind == 0)
    return assembled(format, dice.roll(top_field(format)), fraction, dice);
  if (kind == 1) {
    const Bits offset = fraction >> dice.roll(fraction_bits(format));
    const Bits unity = model::one(format).bits;
    const bool negative = dice.roll(4) == 0;
    return signed_value(format, negative, dice.roll(2) == 0 ? unity + offset : unity - offset);
  }
  return assembled(format, bias(format) + dice.around(kind < 4 ? 12 : 3), fraction, dice);
}

template <Format format>
TIEBREAK_HOST_DEVICE TIEBREAK_OUTLINE Operands spread_sample(unsigned number) {
  Dice dice(number);
  const Value a = spread_value(format, dice);
  return {a.bits, spread_value(format, dice).bits, 0};
}

// The sets of inputs, each for up to three operands of one format.

template <Format format, int arity> struct All {
  static constexpr Bits size = bit(width(format) * arity);
  TIEBREAK_FUNCTION static const char *name() { return "all"; }
  TIEBREAK_FUNCTION static Operands at(unsigned number) {
    if constexpr (arity == 1)
      return {number, 0, 0};
    else
      return {number >> width(format), number & low_bits(width(format)), 0};
  }
};

// For a packed type: each value in the first lane, then in the second. `b` is the lane.
template <Format format> struct AllInBothLanes {
  static constexpr Bits size = bit(width(format) + 1);
  TIEBREAK_FUNCTION static const char *name() { return "all"; }
  TIEBREAK_FUNCTION static Operands at(unsigned number) {
    return {number & low_bits(width(format)), number >> width(format), 0};
  }
};

template <Format format, int arity> struct Hard {
  static constexpr Bits size = bit(30);
  TIEBREAK_FUNCTION static const char *name() { return "hard"; }
  TIEBREAK_FUNCTION static Operands at(unsigned number) {
    return hard_sample<format, arity>(number);
  }
};

template <Format format, Bits count> struct Spread {
  static constexpr Bits size = count;
  TIEBREAK_FUNCTION static const char *name() { return "spread"; }
  TIEBREAK_FUNCTION static Operands at(unsigned number) { return spread_sample<format>(number); }
};

} // namespace tiebreak::sweep
