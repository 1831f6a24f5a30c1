#include "oracle.h"

#include "constants.h"
#include "lib/words.h"
#include "values.h"
#include "vectors.h"

#include <set>

namespace hunt {
namespace {

void set_operands(std::vector<Lanes> &operands, const Program &program, const Row &row) {
  for (size_t i = 0; i < program.operands.size(); ++i) {
    operands[i].clear();
    for (int lane = 0; lane < program.operands[i].lanes; ++lane)
      operands[i].push_back(same_bits(lane_of(program.operands[i], row[i], lane)));
  }
}

// For each operand, the values that are hard for the floating formats of the program's parts.
std::vector<std::vector<Value>> hard_values(const Program &program) {
  std::set<Format> formats;
  walk(program.expression, [&](const Expression &node) {
    if (contains(node.name, "static_cast<") && is_floating(node.callee.type))
      formats.insert(node.callee.type);
    return !is_constant(node);
  });
  if (const Format result = program.result().format; is_floating(result))
    formats.insert(result);
  std::vector<std::vector<Value>> hard;
  for (const Type operand : program.operands) {
    std::vector<Value> &own = hard.emplace_back();
    for (const Format narrow : formats) {
      const std::vector<Value> ties = near_ties(operand.format, narrow);
      own.insert(own.end(), ties.begin(), ties.end());
    }
  }
  return hard;
}

// A program of one operand meets every plain value, and one of more meets some in all at once.
Row sampled_row(const Program &program, size_t number, Random &random, std::vector<Value> related,
                const std::vector<std::vector<Value>> &hard) {
  constexpr size_t rows_of_equal_operands = 5;
  const Bits common = random.bits();
  Row row = {};
  for (size_t i = 0; i < program.operands.size(); ++i) {
    const Format format = program.operands[i].format;
    const std::vector<Value> &plain = plain_values(format);
    for (int lane = 0; lane < program.operands[i].lanes; ++lane) {
      const bool is_listed = program.operands.size() == 1 && lane == 0 && number < plain.size();
      const bool is_alike = program.operands.size() > 1 && number < rows_of_equal_operands;
      related.push_back(is_listed  ? plain[number]
                        : is_alike ? plain[common % plain.size()]
                        : !hard[i].empty() && random.percent(30)
                            ? random.pick(hard[i])
                            : sampled_value(format, random, related));
      row[i] |= related.back().bits << (lane * width(format));
    }
  }
  return row;
}

} // namespace

Subject with_points(Program program, Mode mode, Random &random, const Row *first) {
  // Constants become further operands, so that they are evaluated once and not for each row.
  std::vector<Lanes> operands(program.operands.size());
  std::vector<Value> constants;
  const Expression prepared =
      rewritten(program.expression, [&](const Expression &node) -> std::optional<Expression> {
        if (!is_constant(node) || operands.size() > 'z' - 'a')
          return {};
        const Lanes value = evaluate(node, {}, mode);
        if (!value[0].is_listed())
          return {};
        constants.push_back(value[0][0]);
        operands.push_back(value);
        return operand_named(operands.size() - 1);
      });

  const Type result = program.result();
  Subject subject = {std::move(program), result};
  if (subject.program.is_on_vectors() && !row_of_other_lanes(subject.program))
    return subject;
  const std::vector<std::vector<Value>> hard = hard_values(subject.program);
  std::vector<Row> tried;
  for (size_t number = 0; number < (subject.program.operands.empty() ? 1 : rows_per_program);
       ++number) {
    const Row row =
        first != nullptr && number == 0
            ? *first
            : sampled_row(subject.program, number - (first != nullptr), random, constants, hard);
    if (std::find(tried.begin(), tried.end(), row) != tried.end())
      continue;
    tried.push_back(row);
    if (subject.program.is_on_vectors() &&
        !is_defined_throughout(subject.program.expression, {subject.program, row}))
      continue;
    set_operands(operands, subject.program, row);
    Lanes allowed = evaluate(prepared, operands, mode);
    if (std::all_of(allowed.begin(), allowed.end(), std::mem_fn(&Allowed::is_listed)))
      subject.points.push_back({row, std::move(allowed)});
    else if (allowed[0].kind != Allowed::all)
      ++subject.unjudged;
  }
  return subject;
}

Lanes allowed_at(const Expression &expression, const Case &one, Mode mode) {
  std::vector<Lanes> operands(one.program.operands.size());
  set_operands(operands, one.program, one.row);
  return evaluate(expression, operands, mode);
}

std::optional<int> wrong_lane(const Lanes &allowed, Type result, Bits got) {
  for (int lane = 0; lane < result.lanes; ++lane) {
    // A bool is stored as a byte, whose other bits must be clear.
    const Value x = result.format == Format::boolean ? Value{result.format, got & 0xff}
                                                     : lane_of(result, got, lane);
    if (!contains(in_lane(allowed, lane), x))
      return lane;
  }
  return {};
}

} // namespace hunt
