#include "simplifications.h"

#include "constants.h"
#include "lib/words.h"
#include "oracle.h"
#include "values.h"
#include "vectors.h"

namespace hunt {
namespace {

// An operand is cheaper than a constant, so that a constant that stays is one that matters.
int cost_of(const Expression &node, bool is_root) {
  constexpr int of_operation = 1000;
  if (!is_root && is_constant(node)) {
    const int size = static_cast<int>(text_of(node).size());
    return 100 + complexity(evaluate(node, {})[0][0]) +
           (contains(text_of(node), "with_bits") ? 200 : size);
  }
  int cost = node.children.empty()             ? 1
             : node.kind == Expression::repeat ? 4 * of_operation
                                               : of_operation;
  for (const Expression &child : node.children)
    cost += cost_of(child, false);
  return cost;
}

Expression with_replaced(const Expression &whole, const Expression &part, const Expression &by) {
  return rewritten(whole, [&](const Expression &node) {
    return same(node, part) ? std::optional(by) : std::nullopt;
  });
}

class Steps {
public:
  Steps(const Case &from, Mode of_build) : original(from), mode(of_build) {
    const Expression &whole = original.program.expression;
    if (original.program.is_on_vectors()) {
      add_shaped(in_judged_lane(original.program).expression, {}, true);
      add_shaped(whole, {2, original.program.vector.lane % 2}, true);
    }
    walk(whole, [&](const Expression &part) {
      if (&part != &whole && !has_part(part, Expression::carried))
        give_its_value(part);
      if (&part != &whole && !is_leaf(part) && !uses_free_x(part))
        add(part, false);
      if (&part == &whole || !is_leaf(part))
        take_apart(part);
      return &part == &whole || !is_leaf(part);
    });
  }

  std::vector<Simpler> found;

private:
  static bool uses_free_x(const Expression &node) {
    for (size_t i = 0; i < node.children.size(); ++i) {
      if (!node.is_loop_body(i) && uses_free_x(node.children[i]))
        return true;
    }
    return node.kind == Expression::carried;
  }

  void replace(const Expression &part, const Expression &by, bool keeps_values, Type type = {},
               Bits bits = 0) {
    add(with_replaced(original.program.expression, part, by), keeps_values, type, bits);
  }

  void give_its_value(const Expression &part) {
    if (part.kind == Expression::operand)
      return;
    const Type type = original.program.type_of(part);
    const Lanes value = allowed_at(part, original, mode);
    replace(part, operand_named(max_operands), true, type, first_bits(value, type));
    for (Expression (*write)(Value) : {as_literal, as_bits}) {
      const Expression low = write(value[0][0]);
      const std::optional<Expression> constant =
          type.lanes == 1 ? low : as_pair(low, write(value.back()[0]), type.format);
      if (constant)
        replace(part, *constant, true);
    }
    for (size_t i = 0; i < 2 && type.lanes == 1 && is_constant(part); ++i)
      replace(part, as_literal(plain_values(type.format)[i]), false);
  }

  bool has_same_value(const Expression &part, const Expression &other) const {
    if (uses_free_x(part) || uses_free_x(other))
      return false;
    const Lanes first = allowed_at(part, original, mode);
    const Lanes second = allowed_at(other, original, mode);
    return same_set(first[0], second[0]) && same_set(first.back(), second.back());
  }

  // Puts a smaller part of the same type in its place.
  void take_apart(const Expression &part) {
    const Type type = original.program.type_of(part);
    if (part.kind == Expression::repeat) {
      Expression unrolled = part.children[1];
      for (int trips = 0; trips < 3; ++trips) {
        unrolled = with_replaced(part.children[2], {Expression::carried, "x"}, unrolled);
        replace(part, unrolled, false);
      }
    }
    for (size_t i = 0; i < part.children.size(); ++i) {
      walk(part.children[i], [&](const Expression &inner) {
        const bool loses_x = part.is_loop_body(i) && has_part(inner, Expression::carried);
        const bool loses_mark = inner.kind == Expression::inexact_literal;
        if (!loses_x && !loses_mark && original.program.type_of(inner) == type)
          replace(part, inner, has_same_value(part, inner));
        return !is_leaf(inner) && inner.kind != Expression::repeat &&
               inner.kind != Expression::trips;
      });
    }
  }

  void add(const Expression &expression, bool keeps_values, Type type = {}, Bits bits = 0) {
    add_shaped(expression, original.program.vector, keeps_values, type, bits);
  }

  // Names the operands afresh, in their order. The one after the last has this type and value.
  void add_shaped(const Expression &expression, VectorShape shape, bool keeps_values,
                  Type type = {}, Bits bits = 0) {
    std::vector<size_t> order;
    Case one = {
        {{},
         rewritten(expression,
                   [&](const Expression &node) -> std::optional<Expression> {
                     if (node.kind != Expression::operand)
                       return {};
                     if (std::find(order.begin(), order.end(), index_of(node)) == order.end())
                       order.push_back(index_of(node));
                     return operand_named(std::find(order.begin(), order.end(), index_of(node)) -
                                          order.begin());
                   }),
         shape}};
    if (order.size() > max_operands)
      return;
    for (const size_t old : order) {
      one.row[one.program.operands.size()] = old == max_operands ? bits : original.row[old];
      one.program.operands.push_back(old == max_operands ? type : original.program.operands[old]);
    }
    const auto is_it = [&](const Simpler &other) { return id_of(other.one) == id_of(one); };
    if (hunt::cost_of(one.program) < hunt::cost_of(original.program) &&
        std::none_of(found.begin(), found.end(), is_it))
      found.push_back({std::move(one), keeps_values});
  }

  const Case &original;
  Mode mode;
};

} // namespace

int cost_of(const Program &program) {
  constexpr int of_lane = 1000;
  return cost_of(program.expression, true) + of_lane * program.vector.length;
}

std::vector<Simpler> simplifications(const Case &one, Mode mode) {
  std::vector<Simpler> found = Steps(one, mode).found;
  std::stable_sort(found.begin(), found.end(), [](const Simpler &a, const Simpler &b) {
    return cost_of(a.one.program) < cost_of(b.one.program);
  });
  return found;
}

} // namespace hunt
