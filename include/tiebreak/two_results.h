// remquo, modf, frexp and sincos have two results. Each macro makes a function that gives one of
// the two: OP(int(float), EXPONENT_OF(frexpf)).
#pragma once

#include "base.h"

#define REMAINDER_OF(remquo) TIEBREAK_RESULT_OF(remquo, int, returned)
// C promises the quotient's sign and three of its bits.
#define QUOTIENT_OF(remquo) TIEBREAK_RESULT_OF(remquo, int, stored % 8)

#define FRACTION_OF(modf) TIEBREAK_RESULT_OF(modf, decltype(first), returned)
#define INTEGER_OF(modf) TIEBREAK_RESULT_OF(modf, decltype(first), stored)

#define SIGNIFICAND_OF(frexp) TIEBREAK_RESULT_OF(frexp, int, returned)
#define EXPONENT_OF(frexp) TIEBREAK_RESULT_OF(frexp, int, stored)

#define SINE_OF(sincos) TIEBREAK_STORED_BY(sincos, 0)
#define COSINE_OF(sincos) TIEBREAK_STORED_BY(sincos, 1)

#define TIEBREAK_STORED_BY(function, index)                                                        \
  [](auto x) TIEBREAK_ALWAYS_INLINE {                                                              \
    decltype(x) stored[] = {12345, 12345};                                                         \
    function(x, &stored[0], &stored[1]);                                                           \
    return stored[index];                                                                          \
  }

// `stored` starts as a number that is seldom right, so that a missing store shows.
#define TIEBREAK_RESULT_OF(function, Stored, result)                                               \
  [](auto first, auto... rest) TIEBREAK_ALWAYS_INLINE {                                            \
    auto stored = static_cast<Stored>(12345);                                                      \
    [[maybe_unused]] const auto returned = function(first, rest..., &stored);                      \
    return result;                                                                                 \
  }
