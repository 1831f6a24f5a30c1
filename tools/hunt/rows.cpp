#include "rows.h"

#include "constants.h"
#include "lib/mpfr/real.h"
#include "values.h"

#include <set>

namespace hunt {
namespace {

// The values that are hard for a part of the program, or lie beside one of its constants.
std::vector<Value> telling_values(Format format, const std::set<Format> &results,
                                  const std::vector<Value> &constants, Random &random) {
  std::vector<Value> for_parts;
  for (const Format result : results) {
    const std::vector<Value> &hard = hard_values(format, result);
    for_parts.insert(for_parts.end(), hard.begin(), hard.end());
  }
  random.shuffle(for_parts);
  std::vector<Value> telling;
  for (const Value constant : constants) {
    const std::vector<Value> near = values_around(format, constant);
    telling.insert(telling.end(), near.begin(), near.end());
  }
  telling.insert(telling.end(), for_parts.begin(), for_parts.end());
  return telling;
}

// What an operand is in the first rows, which are not left to chance. A lone one goes through the
// plain and the telling values. Several are first all alike, and then the first two meet in every
// way as zeros, ones, infinities and NaN.
std::vector<Value> planned_values(const Program &program, size_t operand,
                                  const std::vector<Value> &telling, Random &random) {
  constexpr size_t most_rows = rows_per_program - 16;
  const Format format = program.operands[operand].format;
  std::vector<Value> planned = plain_values(format);
  if (program.operands.size() == 1) {
    planned.insert(planned.end(), telling.begin(), telling.end());
    planned.resize(std::min(planned.size(), most_rows));
    return planned;
  }
  const std::vector<Value> &special = special_values(format);
  const size_t count = special_values(Format::f32).size();
  planned.resize(plain_values(Format::f32).size(), planned[0]);
  for (size_t row = 0; row < count * count; ++row) {
    const size_t digits[] = {row % count, row / count, random.below(count), random.below(count)};
    planned.push_back(special[digits[operand] % special.size()]);
  }
  return planned;
}

// The sums, differences, products and quotients of two operands that something else then takes.
std::vector<const Expression *> inner_arithmetic(const Program &program) {
  std::vector<const Expression *> found;
  walk(program.expression, [&](const Expression &node) {
    const auto is_fitting_operand = [&](const Expression &child) {
      return child.kind == Expression::operand && program.type_of(child) == program.type_of(node);
    };
    if (&node != &program.expression &&
        has_effect(node, Effects(sum | difference | product | quotient)) &&
        is_floating(program.type_of(node).format) &&
        std::all_of(node.children.begin(), node.children.end(), is_fitting_operand) &&
        !same(node.children[0], node.children[1]))
      found.push_back(&node);
    return !is_leaf(node);
  });
  return found;
}

Value second_operand_for(const Expression &arithmetic, Value first, Value result) {
  if (has_effect(arithmetic, sum))
    return rounded(mpfr_sub, result, first);
  if (has_effect(arithmetic, difference))
    return rounded(mpfr_sub, first, result);
  if (has_effect(arithmetic, product))
    return rounded(mpfr_div, result, first);
  return rounded(mpfr_div, first, result);
}

// Sets its operands so that it must round, and comes to one of the targets or beside it. Chance
// seldom gives that, and only there does it matter which rounding the next operation sees.
void aim(Row &row, const Expression &arithmetic, Type type, const std::vector<Value> &targets,
         Random &random) {
  Bits &firsts = row[index_of(arithmetic.children[0])] = 0;
  Bits &seconds = row[index_of(arithmetic.children[1])] = 0;
  for (int lane = 0; lane < type.lanes; ++lane) {
    const Value first = irregular_value(type.format, Size::middling, random);
    const Value second = second_operand_for(arithmetic, first, random.pick(targets));
    firsts |= first.bits << (lane * width(type.format));
    seconds |= second.bits << (lane * width(type.format));
  }
}

} // namespace

std::vector<Row> rows_for(const Program &program, const std::vector<Value> &constants,
                          Random &random, const Row *first) {
  if (program.operands.empty())
    return {Row{}};
  std::set<Format> results = {program.result().format};
  walk(program.expression, [&](const Expression &node) {
    if (!is_leaf(node))
      results.insert(program.type_of(node).format);
    return !is_leaf(node);
  });
  std::vector<std::vector<Value>> telling, planned;
  for (size_t i = 0; i < program.operands.size(); ++i) {
    telling.push_back(telling_values(program.operands[i].format, results, constants, random));
    planned.push_back(planned_values(program, i, telling[i], random));
  }

  std::vector<Row> rows(first != nullptr ? 1 : 0, first != nullptr ? *first : Row{});
  const size_t lane_lag = random.bits() >> 1; // each lane goes through the plan, but not in step
  const std::vector<const Expression *> inner = inner_arithmetic(program);
  std::vector<Value> related;
  for (size_t number = 0; number < 2 * rows_per_program && rows.size() < rows_per_program;
       ++number) {
    Row row = {};
    related = constants;
    for (size_t i = 0; i < program.operands.size(); ++i) {
      const Type type = program.operands[i];
      for (int lane = 0; lane < type.lanes; ++lane) {
        const size_t steps = planned[i].size();
        related.push_back(number < steps       ? planned[i][(number + lane * lane_lag) % steps]
                          : random.percent(25) ? random.pick(telling[i])
                                               : sampled_value(type.format, random, related));
        row[i] |= related.back().bits << (lane * width(type.format));
      }
    }
    if (!inner.empty() && number >= planned[0].size() && number % 2 == 0) {
      const Expression &arithmetic = *random.pick(inner);
      const size_t operand = index_of(arithmetic.children[0]);
      aim(row, arithmetic, program.operands[operand], telling[operand], random);
    }
    if (std::find(rows.begin(), rows.end(), row) == rows.end())
      rows.push_back(row);
  }
  return rows;
}

} // namespace hunt
