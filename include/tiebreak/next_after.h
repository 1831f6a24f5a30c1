// What nextafter must give, in each of its spellings (C17 7.12.11.3).
#pragma once

#include "test.h"

namespace tiebreak {

// Under flush-to-zero, the number after zero may be the least normal one.
__device__ inline auto next_or_normal(Value from, Value to) {
  const Value next = model::next_after(from, to);
  const Value normal = signed_value(next.format, is_negative(next), min_normal_bits(next.format));
  return exactly(next).but_if(mode_flushes(next.format) && is_zero(from) && is_subnormal(next),
                              either(next, normal));
}

} // namespace tiebreak
