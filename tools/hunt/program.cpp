#include "program.h"

#include "lib/mpfr/rules.h"
#include "lib/text.h"

#include <regex>

namespace hunt {
namespace {

// A program has one loop at most, so that x has one type.
const Expression &first_value_of_loop(const Expression &whole) {
  const Expression *first = nullptr;
  walk(whole, [&](const Expression &node) {
    if (node.kind == Expression::repeat || node.kind == Expression::trips)
      first = &node.children[node.kind == Expression::repeat ? 1 : 0];
    return first == nullptr;
  });
  if (first == nullptr || has_part(*first, Expression::carried))
    throw Complaint("x is used outside a loop");
  return *first;
}

Type type_of_call(const Program &program, const Expression &node) {
  Format formats[max_operands] = {};
  int lanes = 1;
  for (size_t i = 0; i < node.children.size(); ++i) {
    const Type type = program.type_of(node.children[i]);
    formats[i] = type.format;
    lanes = std::max(lanes, type.lanes);
  }
  const Callee callee = overload_for(node.callee, formats);
  const Slot &result = callee.operation->result;
  if (!result.generic && result.format == Format::none)
    throw NoRule("the table does not give the type of " + node.name);
  return {callee.format_of(result),
          result.generic && !callee.operation->is_packed() ? lanes : result.lanes};
}

Expression with_inexact_literals(const Expression &whole) {
  return rewritten(whole, [](const Expression &node) -> std::optional<Expression> {
    if (node.name != "inexact" || node.children[0].kind != Expression::literal)
      return {};
    return call("inexact", {{Expression::inexact_literal, node.children[0].name}});
  });
}

VectorShape take_shape(std::string &text) {
  static const std::regex pattern("lane ([0-9]{1,2}) of ([2-9]|1[0-6]): (.*)");
  if (text.rfind("lane ", 0) != 0)
    return {};
  std::smatch parts;
  if (!std::regex_match(text, parts, pattern) || std::stoi(parts[1]) >= std::stoi(parts[2]))
    throw Complaint("a case on vectors begins like [lane 0 of 3: with a length from 2 to 16");
  const VectorShape shape = {std::stoi(parts[2]), std::stoi(parts[1])};
  text = parts[3].str();
  return shape;
}

} // namespace

Type Program::type_of(const Expression &part) const {
  switch (part.kind) {
  case Expression::operand:
    if (index_of(part) >= operands.size())
      throw Complaint("the operand " + part.name + " has no value");
    return operands[index_of(part)];
  case Expression::carried:
    return type_of(first_value_of_loop(expression));
  case Expression::literal:
  case Expression::inexact_literal:
    return {literal_value(part.name, MPFR_RNDN).format};
  case Expression::call:
    return type_of_call(*this, part);
  case Expression::conditional: {
    const Type first = type_of(part.children[1]);
    const Type second = type_of(part.children[2]);
    return first == second ? first : Type{common_format(first.format, second.format)};
  }
  case Expression::repeat:
    return type_of(part.children[1]);
  case Expression::lane:
    return {type_of(part.children[0]).format};
  case Expression::trips:
    return {Format::i32};
  default:
    throw NoRule("a packed value must be made by a function, such as make_half2");
  }
}

Value lane_of(Type type, Bits bits, int lane) {
  return {type.format, bits >> (lane * width(type.format)) & low_bits(width(type.format))};
}

Expression operand_named(size_t index) {
  return {Expression::operand, {static_cast<char>('a' + index)}};
}

size_t index_of(const Expression &operand) { return operand.name[0] - 'a'; }

std::string type_name(Type type) {
  const std::string name = cpp_name(type);
  return contains(name, "(") ? name_of(type.format) : name;
}

std::string id_of(const Case &one) {
  std::string list;
  for (size_t i = 0; i < one.program.operands.size(); ++i) {
    const Type type = one.program.operands[i];
    for (int lane = 0; lane < type.lanes; ++lane) {
      list += lane > 0 ? " | " : i > 0 ? ", " : "";
      list += operand_text(lane_of(type, one.row[i], lane));
    }
  }
  const auto [length, lane] = one.program.vector;
  const std::string shape =
      length == 0 ? "" : "lane " + std::to_string(lane) + " of " + std::to_string(length) + ": ";
  return "[" + shape + text_of(one.program.expression) + "](" + list + ")";
}

Case parse_case(const std::string &text) {
  const size_t end = text.rfind("](");
  if (text.empty() || text[0] != '[' || text.back() != ')' || end == std::string::npos)
    throw Complaint("a case is written like [a + b](f32 0x1p+0, f32 nan)");
  std::string body = text.substr(1, end - 1);
  const VectorShape shape = take_shape(body);
  Case one = {{{}, with_inexact_literals(parse_expression(body)), shape}};
  const std::string list = text.substr(end + 2, text.size() - end - 3);
  for (const std::string &operand : list.empty() ? std::vector<std::string>() : split(list, ", ")) {
    if (one.program.operands.size() == max_operands)
      throw Complaint("a case has at most four operands");
    Type type = {Format::none, 0};
    for (const std::string &lane : split(operand, " | ")) {
      const Value x = parse_value(lane);
      if ((type.lanes > 0 && x.format != type.format) || (type.lanes + 1) * width(x.format) > 64)
        throw Complaint("'" + operand + "' is not a packed value of 64 bits or fewer");
      one.row[one.program.operands.size()] |= x.bits << (type.lanes * width(x.format));
      type = {x.format, type.lanes + 1};
    }
    one.program.operands.push_back(type);
  }
  return one;
}

void walk(const Expression &node, const std::function<bool(const Expression &)> &visit) {
  if (!visit(node))
    return;
  for (const Expression &child : node.children)
    walk(child, visit);
}

Expression rewritten(const Expression &node, const Change &change) {
  if (std::optional<Expression> changed = change(node))
    return std::move(*changed);
  Expression copy = {node.kind, node.name, {}, node.callee, node.formula};
  for (const Expression &child : node.children)
    copy.children.push_back(rewritten(child, change));
  return copy;
}

bool same(const Expression &a, const Expression &b) {
  return a.kind == b.kind && a.name == b.name &&
         std::equal(a.children.begin(), a.children.end(), b.children.begin(), b.children.end(),
                    same);
}

bool has_part(const Expression &node, Expression::Kind kind) {
  return node.kind == kind ||
         std::any_of(node.children.begin(), node.children.end(),
                     [kind](const Expression &child) { return has_part(child, kind); });
}

bool has_part(const Expression &node, const Expression &part) {
  return same(node, part) ||
         std::any_of(node.children.begin(), node.children.end(),
                     [&part](const Expression &child) { return has_part(child, part); });
}

bool has_effect(const Expression &node, Effects effect) {
  return node.kind == Expression::call && (node.callee.operation->effects & effect) != 0;
}

} // namespace hunt
