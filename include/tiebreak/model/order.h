// Comparisons, and the operations that pick among their operands. Both have one format.
#pragma once

#include "rounding.h"

namespace tiebreak::model {

TIEBREAK_MODEL bool unordered(Value a, Value b) { return is_nan(a) || is_nan(b); }

// The order of numbers, with -0 before +0.
TIEBREAK_MODEL bool precedes(Value a, Value b) {
  if (is_negative(a) != is_negative(b))
    return is_negative(a);
  return is_negative(a) ? magnitude(a) > magnitude(b) : magnitude(a) < magnitude(b);
}

TIEBREAK_MODEL bool equal(Value a, Value b) {
  return !unordered(a, b) && (a.bits == b.bits || (is_zero(a) && is_zero(b)));
}
TIEBREAK_MODEL bool less(Value a, Value b) {
  return !unordered(a, b) && !equal(a, b) && precedes(a, b);
}
TIEBREAK_MODEL bool less_or_equal(Value a, Value b) { return less(a, b) || equal(a, b); }

// IEEE 754's minimum and maximum keep a NaN; minimumNumber and maximumNumber drop it.
TIEBREAK_MODEL Value minimum(Value a, Value b) {
  return unordered(a, b) ? not_a_number(a.format) : precedes(a, b) ? a : b;
}
TIEBREAK_MODEL Value maximum(Value a, Value b) {
  return unordered(a, b) ? not_a_number(a.format) : precedes(a, b) ? b : a;
}
TIEBREAK_MODEL Value minimum_number(Value a, Value b) {
  return is_nan(a) ? b : is_nan(b) ? a : minimum(a, b);
}
TIEBREAK_MODEL Value maximum_number(Value a, Value b) {
  return is_nan(a) ? b : is_nan(b) ? a : maximum(a, b);
}

// Clamps to [+0, 1]; NaN gives +0.
TIEBREAK_MODEL Value saturate(Value x) {
  return minimum(maximum_number(x, zero(x.format)), one(x.format));
}

} // namespace tiebreak::model
