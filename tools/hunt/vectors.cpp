#include "vectors.h"

#include "constants.h"
#include "lib/mpfr/functions.h"
#include "lib/words.h"
#include "oracle.h"

namespace hunt {
namespace {

// With each `beside` replaced by what `choose` makes of its two operands.
Expression with_sides(const Expression &whole, Expression (*choose)(const Expression &in_lane,
                                                                    const Expression &in_others)) {
  return rewritten(whole, [choose](const Expression &node) -> std::optional<Expression> {
    if (node.name != "beside")
      return {};
    return choose(with_sides(node.children[0], choose), with_sides(node.children[1], choose));
  });
}

class VectorWriter {
public:
  explicit VectorWriter(const Program &of) : program(of) {}

  std::string code(const Expression &node) const {
    const Format format = program.type_of(node).format;
    if (node.kind == Expression::operand)
      return node.name;
    // clang would spread a true as -1.
    if (is_constant(node))
      return type(format) + (format == Format::boolean ? "(+" : "(") + text_of(node) + ")";
    if (node.kind != Expression::call && node.kind != Expression::conditional)
      throw Complaint("a program on vectors has no loops and no packed values");
    std::vector<std::string> parts;
    parts.reserve(node.children.size());
    for (const Expression &child : node.children)
      parts.push_back(code(child));

    std::string name = node.name;
    // The mask of a choice must be as wide as what it chooses.
    if (node.kind == Expression::conditional)
      return "(-" + converted(parts[0], mask_for(format)) + " ? " + parts[1] + " : " + parts[2] +
             ")";
    if (take_prefix(name, "operator"))
      return of_operator(parts[0] + " " + name + " " + parts[1], format);
    if (take_prefix(name, "unary"))
      return of_operator(name + parts[0], format);
    if (contains(name, "static_cast<"))
      return format == Format::boolean ? of_operator("!!" + parts[0], format)
                                       : converted(parts[0], format);
    if (has_effect(node, bit_cast))
      return "__builtin_bit_cast(" + type(format) + ", " + parts[0] + ")";
    std::string list;
    for (const std::string &part : parts)
      list += (list.empty() ? "" : ", ") + part;
    return name + (name == "beside" ? "<" + std::to_string(program.vector.lane) + ">" : "") + "(" +
           list + ")";
  }

private:
  std::string type(Format format) const { return vector_type(format, program.vector.length); }

  std::string converted(const std::string &operand, Format format) const {
    return "__builtin_convertvector(" + operand + ", " + type(format) + ")";
  }

  // A comparison gives -1 where it holds, and clang may keep a __bf16 in float until a cast.
  std::string of_operator(const std::string &text, Format result) const {
    if (result == Format::boolean)
      return converted("-(" + text + ")", result);
    return (result == Format::clang_bf16 ? type(result) : "") + "(" + text + ")";
  }

  static Format mask_for(Format format) {
    const int size = width(format);
    return size <= 8    ? Format::i8
           : size == 16 ? Format::i16
           : size == 32 ? Format::i32
                        : Format::i64;
  }

  const Program &program;
};

} // namespace

Program in_judged_lane(const Program &program) {
  return {program.operands,
          with_sides(program.expression,
                     [](const Expression &in_lane, const Expression &) { return in_lane; })};
}

bool is_defined_throughout(const Expression &expression, const Case &one) {
  const auto is_defined = [&](const Expression &part) {
    return allowed_at(part, one, {})[0].kind != Allowed::all;
  };
  bool is_so = is_defined(expression);
  walk(expression, [&](const Expression &node) {
    if (node.kind == Expression::conditional || node.name == "operator&&" ||
        node.name == "operator||")
      is_so = is_so && std::all_of(node.children.begin() + 1, node.children.end(), is_defined);
    return is_so;
  });
  return is_so;
}

std::optional<Row> row_of_other_lanes(const Program &program) {
  const Expression there =
      with_sides(program.expression, [](const Expression &one, const Expression &others) {
        return call("beside", {others, one});
      });
  for (const int x : {3, 1, 0}) {
    Case other = {program};
    for (size_t i = 0; i < program.operands.size(); ++i) {
      const Format format = program.operands[i].format;
      other.row[i] = is_floating(format) ? number(format, x).bits : x & low_bits(width(format));
    }
    if (is_defined_throughout(there, other))
      return other.row;
  }
  return {};
}

std::vector<Bits> vector_in_memory(VectorShape shape, Format format, Bits in_lane, Bits in_others) {
  const auto [length, judged] = shape;
  const int size = std::max(8, width(format));
  size_t count = 1;
  while (64 * count < static_cast<size_t>(size) * length)
    count *= 2;
  std::vector<Bits> words(count);
  for (int lane = 0; lane < length; ++lane)
    words[lane * size / 64] |= (lane == judged ? in_lane : in_others) << (lane * size % 64);
  return words;
}

std::string vector_type(Format format, int length) {
  return "Vector<" + type_name({format == Format::boolean ? Format::u8 : format}) + ", " +
         std::to_string(length) + ">";
}

std::string vector_code(const Program &program) {
  return VectorWriter(program).code(program.expression);
}

} // namespace hunt
