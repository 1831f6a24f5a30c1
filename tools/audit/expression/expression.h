// The operation of a case, a name or a C++ expression in brackets, as a tree that can be evaluated.
#pragma once

#include "rule.h"

namespace audit {

struct Node {
  enum Kind {
    constant,
    operand, // number `index` of the case, or of the formula around it
    call,
    formula,     // its last child is the body, and the others are the operands
    conditional, // also && and ||
    pack,        // {x, y}
    lane,        // number `index` of its child
    // Calls too, but through these a product can reach a sum and fuse with it.
    multiply,
    add,
    subtract,
    negate,
    cast,
  };
  Kind kind = constant;
  Value value{};
  size_t index = 0;
  Call function;
  std::vector<Node> children;
};

// `text` has no .v2 or .v4.
Node parse_operation(const std::string &text, size_t arity, Format result);

// A C++ integer or floating literal.
Value parse_literal(std::string text);

Allowed evaluate(const Node &operation, const std::vector<Value> &operands);

} // namespace audit
