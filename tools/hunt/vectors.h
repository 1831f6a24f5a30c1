// A program on clang's vectors is an expression of scalars that is applied to every lane, and
// judged in one.
#pragma once

#include "program.h"

namespace hunt {

// The same program on scalars, as the judged lane has it.
Program in_judged_lane(const Program &program);

// On vectors, ?:, && and || evaluate all their operands, and so guard nothing.
bool is_defined_throughout(const Expression &expression, const Case &one);

// Operands for the other lanes, at which the program is defined too, if there are any.
std::optional<Row> row_of_other_lanes(const Program &program);

// The bytes of a vector, padding included.
std::vector<Bits> vector_in_memory(VectorShape shape, Format format, Bits in_lane, Bits in_others);

// A bool is a lane of 0 or 1.
std::string vector_type(Format format, int length);

std::string vector_code(const Program &program);

} // namespace hunt
