// The functions of <math.h> whose result depends on a number's category.
#pragma once

#include "functions.h"

namespace tiebreak::model {

// In the order of __builtin_fpclassify's arguments, since the values of FP_NAN and its siblings are
// the implementation's choice.
enum Category {
  nan_category,
  infinite_category,
  normal_category,
  subnormal_category,
  zero_category
};

TIEBREAK_MODEL Value category_of(Value x) {
  if (!is_finite(x))
    return integer(Format::i32, is_nan(x) ? nan_category : infinite_category);
  return integer(Format::i32, is_zero(x)        ? zero_category
                              : is_subnormal(x) ? subnormal_category
                                                : normal_category);
}

TIEBREAK_MODEL bool is_normal(Value x) { return category_of(x).bits == normal_category; }

// ilogb, with CUDA's choices for zero and NaN.
TIEBREAK_MODEL Value integer_exponent_of(Value x) {
  if (is_zero(x) || is_nan(x))
    return {Format::i32, sign_bit(Format::i32)};
  return is_finite(x) ? integer(Format::i32, binade(x)) : largest_finite(Format::i32);
}

} // namespace tiebreak::model

// An fpclassify's result as a Category. A macro, so that FP_NAN is looked up only where it is used.
#define CATEGORY_OF(fpclassify)                                                                    \
  [](auto x) TIEBREAK_ALWAYS_INLINE {                                                              \
    const int values[] = {FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO};                  \
    const int value = fpclassify(x);                                                               \
    int category = -1;                                                                             \
    for (int i = 0; i < 5; ++i)                                                                    \
      category = value == values[i] ? i : category;                                                \
    return category;                                                                               \
  }
