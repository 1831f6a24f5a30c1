// 128-bit unsigned integers, for exact products. NVRTC has __int128 only behind a flag.
#pragma once

#include "../base.h"

namespace tiebreak::model {

struct Wide {
  Bits high;
  Bits low;
};

TIEBREAK_FUNCTION constexpr bool operator<(Wide a, Wide b) {
  return a.high != b.high ? a.high < b.high : a.low < b.low;
}

TIEBREAK_FUNCTION constexpr Wide operator+(Wide a, Wide b) {
  const Bits low = a.low + b.low;
  return {a.high + b.high + (low < a.low ? 1 : 0), low};
}

TIEBREAK_FUNCTION constexpr Wide operator-(Wide a, Wide b) {
  return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
}

TIEBREAK_FUNCTION constexpr Wide wide_product(Bits a, Bits b) {
  const Bits half = low_bits(32);
  const Bits first_cross = (a >> 32) * (b & half);
  const Bits second_cross = (a & half) * (b >> 32);
  return Wide{(a >> 32) * (b >> 32), (a & half) * (b & half)} +
         Wide{first_cross >> 32, first_cross << 32} + Wide{second_cross >> 32, second_cross << 32};
}

// Sets the lowest bit if any that falls off was set.
TIEBREAK_FUNCTION constexpr Wide shift_right_sticky(Wide x, int count) {
  if (count >= 64) {
    x = {0, x.high | (x.low != 0 ? 1 : 0)};
    count -= 64;
  }
  if (count >= 64)
    return {0, x.low != 0 ? 1U : 0U};
  if (count == 0)
    return x;
  const Bits lost = (x.low & low_bits(count)) != 0 ? 1 : 0;
  return {x.high >> count, x.high << (64 - count) | x.low >> count | lost};
}

} // namespace tiebreak::model
