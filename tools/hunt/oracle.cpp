#include "oracle.h"

#include "constants.h"
#include "vectors.h"

namespace hunt {
namespace {

void set_operands(std::vector<Lanes> &operands, const Program &program, const Row &row) {
  for (size_t i = 0; i < program.operands.size(); ++i) {
    operands[i].clear();
    for (int lane = 0; lane < program.operands[i].lanes; ++lane)
      operands[i].push_back(same_bits(lane_of(program.operands[i], row[i], lane)));
  }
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
  for (const Row &row : rows_for(subject.program, constants, random, first)) {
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

Bits first_bits(const Lanes &allowed, Type type) {
  Bits bits = 0;
  for (int lane = 0; lane < type.lanes; ++lane)
    bits |= in_lane(allowed, lane).members[0] << (lane * width(type.format));
  return bits;
}

} // namespace hunt
