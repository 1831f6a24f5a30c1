// The ways to write a number in a program.
#pragma once

#include "program.h"

namespace hunt {

// As source has it, for the front end to see. A value that no literal has is given by its bits.
Expression as_literal(Value x);

// with_bits<float>(0x3f800000), which only the optimiser can see through.
Expression as_bits(Value x);

// So many eighths of the way from a positive float or double to the next.
Expression as_inexact_literal(Value below, int eighths, bool is_decimal);

// A value of a packed type, if there is a function that makes one.
std::optional<Expression> as_pair(Expression low, Expression high, Format format);

// Whether this only spells a number: a literal, a macro, or one of the above.
bool is_constant(const Expression &node);
bool is_leaf(const Expression &node);

} // namespace hunt
