#include "rows.h"

#include "constants.h"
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
    if (std::find(rows.begin(), rows.end(), row) == rows.end())
      rows.push_back(row);
  }
  return rows;
}

} // namespace hunt
