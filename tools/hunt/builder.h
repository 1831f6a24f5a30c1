// Puts one program together, from the root down.
#pragma once

#include "signatures.h"

namespace hunt {

struct Generated {
  Program program;
  // What it covers: the index of each signature, and after those the number of each pair.
  std::vector<size_t> marks = {};
};

class Builder {
public:
  // Makes the operand in a slot of an operation.
  using Filler = std::function<Expression(size_t slot, Type type)>;

  Builder(const Signatures &table, Random &source) : signatures(table), random(source) {}

  Expression applied(size_t signature, const Filler &fill);
  // An operand: a new one while there is room.
  Expression opaque(Type type);
  // Written in one of its ways, at random.
  Expression constant(Value x, int lanes, bool for_front_end);
  Expression constant(Value x, int lanes);
  Expression constant(Type type);
  // Either of those, and often one that the program already has.
  Expression leaf(Type type);
  // With this many operations, or more where a subexpression is used again.
  Expression tree(Type type, size_t operations);
  Expression loop(Type type);
  Expression counting_loop(Format format);

  Generated finish(Expression root);

  // Keeps to the favourite operations, and mostly to the constants 0 and 1.
  bool is_plain = false;

private:
  struct Part {
    Type type;
    Expression expression;
  };
  std::optional<Expression> earlier(const std::vector<Part> &parts, Type type);
  size_t sampled_signature(Type type);
  std::optional<size_t> taking(Type operand, Type result);
  Expression through_integer(Format format, size_t operations);
  Expression through_wider(Type type, size_t operations);
  Expression arm(Type type, const Part &compared, size_t operations);

  const Signatures &signatures;
  Random &random;
  Generated made;
  std::vector<Value> constants;
  std::vector<Part> leaves, subtrees;
  std::optional<Pair> parent; // whose slot is being filled
  std::optional<Type> theme;  // the first floating type: most rules are about one type
};

} // namespace hunt
