// The numbers that constants and operands are drawn from.
#pragma once

#include "random.h"

namespace hunt {

// 0 and 1 of either sign. Most of an optimiser's rules are about these.
const std::vector<Value> &unit_values(Format format);

// Those, both infinities and NaN.
const std::vector<Value> &special_values(Format format);

// The units, a half, two, infinity, and where whole numbers stop being exact.
const std::vector<Value> &common_values(Format format);

// All that optimisers have rules for, simplest first: 0, 1, -0, NaN and their like.
const std::vector<Value> &plain_values(Format format);

// Others that people write, such as 10 and 0.1.
const std::vector<Value> &familiar_values(Format format);

// Those at which an operation that gives `result` ties, underflows or overflows.
const std::vector<Value> &hard_values(Format format, Format result);

// The integers that take ldexp to the ends of `result`.
const std::vector<Value> &exponent_values(Format format, Format result);

// Just below 1/8, 1/4, 1/2 and 1, and just below 1, 2, 4 and 8 times the least normal number. A
// product of one of each misses a tie among the subnormals by a hair.
const std::vector<Value> &values_below_one(Format format);
const std::vector<Value> &values_below_normal(Format format);

// Just above 1, and what makes a tie of their sum, difference or product.
const std::vector<Value> &values_above_one(Format format);
const std::vector<Value> &tying_values(Format format);

// The least two of either sign.
const std::vector<Value> &least_values(Format format);

// The plain and familiar ones, and the hard ones for every result.
const std::vector<Value> &edge_values(Format format);

// The nearest value of the format.
Value nearest(Format format, Value x);

// That, and the values next to it, each of either sign.
std::vector<Value> values_around(Format format, Value x);

enum class Size { middling, whole, tiny, root_of_tiny, root_of_huge, huge };

// Full of digits, and of a size at which a product or a sum leaves the normal numbers or cancels.
Value irregular_value(Format format, Size size, Random &random);

// Often one of `related` in this format, or a neighbour of it, so that comparisons are close.
Value sampled_value(Format format, Random &random, const std::vector<Value> &related);

// Lower for a value that is easier to read.
int complexity(Value x);

} // namespace hunt
