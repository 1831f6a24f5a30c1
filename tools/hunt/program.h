// A program is an expression over typed operands. With values for them it is a case.
#pragma once

#include "lib/expression.h"
#include "lib/mpfr/evaluator.h"
#include "toolchain.h"

#include <array>
#include <functional>
#include <optional>

namespace hunt {

// The vectors that a program works on, and the lane that is judged: see vectors.h.
struct VectorShape {
  int length = 0; // for a program on scalars
  int lane = 0;
};

struct Program {
  std::vector<Type> operands;
  Expression expression;
  VectorShape vector = {};

  bool is_on_vectors() const { return vector.length > 0; }

  // Of the expression or of a part of it.
  Type type_of(const Expression &part) const;
  Type result() const { return type_of(expression); }
};

// The bits of each operand, with the first lane of a packed one lowest.
using Row = std::array<Bits, max_operands>;

struct Case {
  Program program;
  Row row = {};
};

Value lane_of(Type type, Bits bits, int lane);
Expression operand_named(size_t index);
size_t index_of(const Expression &operand);

// A type's name in a program: C++'s, unless the parser could not read that.
std::string type_name(Type type);

// As the suite's ids: [a + b](f32 0x1p+0, f32 nan). A packed value has " | " between its lanes.
// A program on vectors begins like [lane 2 of 3: a + b].
std::string id_of(const Case &one);
Case parse_case(const std::string &text);

// Calls `visit` for the expression and then for each part, except below where it returns false.
void walk(const Expression &node, const std::function<bool(const Expression &)> &visit);

// The expression with each outermost part changed for which `change` gives something.
using Change = std::function<std::optional<Expression>(const Expression &)>;
Expression rewritten(const Expression &node, const Change &change);

bool same(const Expression &a, const Expression &b);
bool has_part(const Expression &node, Expression::Kind kind);
bool has_part(const Expression &node, const Expression &part);
bool has_effect(const Expression &node, Effects effect);

} // namespace hunt
