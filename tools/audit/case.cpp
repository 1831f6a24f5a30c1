#include "case.h"

#include "expression/expression.h"

#include <tiebreak/inputs.h>

#include <cstdio>

namespace audit {
namespace {

using tiebreak::Inputs;

Format result_format(const Case &line) {
  return format_named(line.wanted.substr(0, line.wanted.find(' ')));
}

bool is_grid(const Case &line) { return line.wanted.find(" points, digest ") != std::string::npos; }

std::vector<Value> inputs_named(const std::string &text, Format result) {
  for (const Inputs set : {Inputs::few, Inputs::edges, Inputs::scattered, Inputs::corners}) {
    std::string type = text;
    if (!take_suffix(type, std::string(" ") + name_of(set)))
      continue;
    const Format format = format_named(type);
    std::vector<Value> values(input_count(set, format));
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = input(set, format, result, static_cast<int>(i));
    return values;
  }
  throw Complaint("'" + text + "' is not a set of inputs");
}

// Calls visit(operands, allowed) in the grid's order, the last operand fastest.
template <class Visit> void for_each_point(const Case &line, Visit visit) {
  const Format result = result_format(line);
  const Node operation = parse_operation(line.operation, line.operands.size(), result);
  std::vector<std::vector<Value>> sets;
  size_t count = 1;
  for (const std::string &operand : line.operands) {
    sets.push_back(inputs_named(operand, result));
    count *= sets.back().size();
  }
  std::vector<Value> operands(sets.size());
  for (size_t point = 0; point < count; ++point) {
    for (size_t i = sets.size(), rest = point; i-- > 0; rest /= sets[i].size())
      operands[i] = sets[i][rest % sets[i].size()];
    visit(operands, evaluate(operation, operands));
  }
}

// One number can be wanted exactly or as same_bits, which is one set with two digests.
tiebreak::Answer as_answer(const Allowed &allowed, bool numbers_as_bits) {
  using tiebreak::Answer;
  Answer::Kind kind = Answer::either;
  if (allowed.kind == Allowed::all || allowed.kind == Allowed::nan_kind)
    kind = allowed.kind == Allowed::all ? Answer::anything : Answer::nan_kind;
  else if ((numbers_as_bits || is_nan(allowed.first)) &&
           same_set(allowed, same_bits(allowed.first)))
    kind = Answer::same_bits;
  return {kind, allowed.ulps, allowed.first, allowed.second, nullptr, false};
}

void audit_grid(const Case &line) {
  const Format result = result_format(line);
  unsigned long count = 0;
  Bits digest = 0;
  Bits digest_of_bits = 0;
  for_each_point(line, [&](const std::vector<Value> &, const Allowed &allowed) {
    if (!same_layout(allowed.format(), result))
      throw Complaint(std::string("the rules give a result of type ") + name_of(allowed.format()));
    digest = mix(digest, as_answer(allowed, false));
    digest_of_bits = mix(digest_of_bits, as_answer(allowed, true));
    ++count;
  });
  const std::string start = name_of(result) + (" at " + std::to_string(count)) + " points, digest ";
  if (line.wanted != start + hex(digest, 16) && line.wanted != start + hex(digest_of_bits, 16))
    throw Complaint("the rules give " + start + hex(digest, 16) +
                    "; tiebreak-audit --points LINE lists them");
}

void audit_single(const Case &line) {
  const Allowed wanted = parse_wanted(line.wanted);
  std::vector<Value> operands;
  operands.reserve(line.operands.size());
  for (const std::string &operand : line.operands)
    operands.push_back(parse_operand(operand));
  const Allowed allowed =
      evaluate(parse_operation(line.operation, operands.size(), wanted.format()), operands);
  if (!same_set(wanted, allowed))
    throw Complaint("the rules give " + text_of(allowed));
}

} // namespace

Case::Case(const std::string &line) {
  constexpr size_t longest = 510; // that a program prints
  const size_t equals = line.rfind(") = ");
  const size_t open = line.rfind('(', equals);
  if (equals == std::string::npos || open == std::string::npos || line.size() > longest)
    throw Complaint("not a case of the form OPERATION(OPERANDS) = WANTED");
  id = line.substr(0, equals + 1);
  wanted = line.substr(equals + 4);
  operation = line.substr(0, open);
  if (!take_suffix(operation, ".v2"))
    take_suffix(operation, ".v4");
  for (size_t start = open + 1; start < equals;) {
    const size_t end = std::min(line.find(", ", start), equals);
    operands.push_back(line.substr(start, end - start));
    start = end + 2;
  }
}

void audit_case(const Case &line) { is_grid(line) ? audit_grid(line) : audit_single(line); }

void print_points(const Case &line) {
  for_each_point(line, [&](const std::vector<Value> &operands, const Allowed &allowed) {
    std::string list;
    for (const Value x : operands)
      list += (list.empty() ? "" : ", ") + text_of(x);
    std::printf("%s(%s) = %s\n", line.operation.c_str(), list.c_str(), text_of(allowed).c_str());
  });
}

} // namespace audit
