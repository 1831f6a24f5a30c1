// What an exact sweep wants. Any MODEL(...) will do; these are the model in a given rounding mode,
// with a shortcut where there is one.
#pragma once

#include "shortcuts.h"

namespace tiebreak::sweep {

// rint, round, trunc, ceil and floor.
struct Integral {
  Rounding rounding;

  TIEBREAK_FUNCTION Value operator()(Value x, Value, Value, Value) const {
    return model::round_to_integral(x, rounding);
  }
};

// To the format of the operation's result. What an integer cannot hold is undefined.
template <bool saturates> struct Conversion {
  Rounding rounding;

  TIEBREAK_FUNCTION Value to(Format target, Value x) const {
    return saturates ? model::convert_saturating(x, target, rounding)
                     : model::convert(x, target, rounding);
  }
};

using Converted = Conversion<false>;
using Saturated = Conversion<true>;

template <bool is_root> struct RootOrReciprocal {
  Rounding rounding;

  TIEBREAK_FUNCTION Value operator()(Value x, Value, Value, Value) const {
    return is_root ? model::square_root(x, rounding) : model::reciprocal(x, rounding);
  }
};

using SquareRoot = RootOrReciprocal<true>;
using Reciprocal = RootOrReciprocal<false>;

template <Value (*function)(Value, Value, Rounding)> struct Rounded {
  Rounding rounding;

  TIEBREAK_FUNCTION Value operator()(Value a, Value b, Value, Value) const {
    return function(a, b, rounding);
  }
};

using Sum = Rounded<model::add>;
using Difference = Rounded<model::subtract>;
using Product = Rounded<model::multiply>;
using Quotient = Rounded<model::divide>;

struct FusedSum {
  Rounding rounding;

  TIEBREAK_FUNCTION Value operator()(Value a, Value b, Value c, Value) const {
    return model::fused_multiply_add(a, b, c, rounding);
  }
};

template <class Oracle>
inline constexpr bool is_conversion = same_type<Oracle, Converted> || same_type<Oracle, Saturated>;

// What the oracle wants, with its NaN canonical.
template <Format source, Format target, class Oracle>
TIEBREAK_FUNCTION Value wanted_by(Oracle oracle, Bits a, Bits b, Bits c) {
  Value wanted{};
  if constexpr (is_conversion<Oracle>)
    wanted = oracle.to(target, {source, a});
  else
    wanted = oracle({source, a}, {source, b}, {source, c}, {});
  return {wanted.format, canonical<Word<target>>(target, wanted.bits)};
}

// The shortcut for an oracle on 32-bit inputs, or void.
template <class Oracle, Format target> struct ShortcutOf {
  using Type = typename Choose<is_conversion<Oracle> || same_type<Oracle, Integral>,
                               Staircase<Word<target>>, void>::Type;
};
template <bool is_root, Format target> struct ShortcutOf<RootOrReciprocal<is_root>, target> {
  using Type = Bracket<is_root>;
};

template <Format source, Format target, class Oracle>
TIEBREAK_FUNCTION Rule rule_of(Oracle oracle) {
  return {source, target, oracle.rounding, same_type<Oracle, Integral> || !is_floating(target)};
}

} // namespace tiebreak::sweep
