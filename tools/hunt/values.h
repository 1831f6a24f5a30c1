// The numbers that constants and operands are drawn from.
#pragma once

#include "random.h"

namespace hunt {

// The few that optimisers have rules for, simplest first: 0, 1, -0, NaN and their like.
const std::vector<Value> &plain_values(Format format);

// Those, and then the values at which a rounding, or the range of some format, changes.
const std::vector<Value> &edge_values(Format format);

// Values that a rounding on the way to `narrow` would make ties of it. There may be none.
std::vector<Value> near_ties(Format format, Format narrow);

// Of either sign. Most of an optimiser's rules are about these.
Value zero_or_one(Format format, Random &random);

// Often one of `related` in this format, or a neighbour of it, so that comparisons are close.
Value sampled_value(Format format, Random &random, const std::vector<Value> &related);

// Lower for a value that is easier to read.
int complexity(Value x);

} // namespace hunt
