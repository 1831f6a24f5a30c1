// Folds the many values of a grid into one number. NaNs count as one, unless the answer says more.
#pragma once

#include "answer.h"

namespace tiebreak {

// Each step is a bijection, so one changed word always changes the digest.
TIEBREAK_FUNCTION constexpr Bits mix(Bits digest, Bits word) {
  const Bits scrambled = (digest ^ word) * 0x9e3779b97f4a7c15ULL + 1;
  return scrambled ^ scrambled >> 29;
}

TIEBREAK_MODEL Bits canonical_bits(Value x) {
  return is_nan(x) ? quiet_nan_bits(x.format) : x.bits;
}

// The order of two allowed answers makes no difference, and twice the same is just that one.
TIEBREAK_FUNCTION Bits mix(Bits digest, const Answer &answer) {
  if (answer.kind == Answer::anything)
    return mix(mix(digest, 1), 0);
  if (answer.kind == Answer::same_bits)
    return mix(mix(mix(digest, 1), 1), answer.first.bits);
  if (answer.kind == Answer::nan_kind)
    return mix(mix(mix(digest, 1), 2), answer.first.bits & quiet_bit(answer.first.format));
  const Bits first = canonical_bits(answer.first);
  const Bits second = canonical_bits(answer.second);
  return mix(mix(digest, first < second ? first : second),
             (first < second ? second : first) + answer.ulps);
}

} // namespace tiebreak
