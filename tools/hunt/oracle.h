// Says what a program may answer to each of its rows.
#pragma once

#include "rows.h"

namespace hunt {

struct Point {
  Row row;
  Lanes allowed;
};

// A program with its points. It has none if no row has a defined and listed result.
struct Subject {
  Program program;
  Type result;
  std::vector<Point> points = {};
  size_t unjudged = 0; // rows that were dropped because their answers cannot be listed
};

// Rows with undefined behaviour are dropped, and so are never run. `first` is tried first.
Subject with_points(Program program, Mode mode, Random &random, const Row *first = nullptr);

// Of the program's expression, or of any other over its operands.
Lanes allowed_at(const Expression &expression, const Case &one, Mode mode);

// The first lane of a result that is not allowed.
std::optional<int> wrong_lane(const Lanes &allowed, Type result, Bits got);

// The first answer of each lane, as an operand in a row.
Bits first_bits(const Lanes &allowed, Type type);

// A scalar answer stands for all lanes.
inline const Allowed &in_lane(const Lanes &allowed, int lane) {
  return allowed[allowed.size() == 1 ? 0 : lane];
}

} // namespace hunt
