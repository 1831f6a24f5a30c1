// Chooses the operands that a program is run on.
#pragma once

#include "program.h"

namespace hunt {

// Each row has a thread of its own.
inline constexpr size_t rows_per_program = 96;

// No two are the same. `first`, if there is one, comes first.
std::vector<Row> rows_for(const Program &program, const std::vector<Value> &constants,
                          Random &random, const Row *first);

} // namespace hunt
