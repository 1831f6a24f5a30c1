#include "layout.h"

#include "lib/words.h"
#include "vectors.h"

namespace hunt {
namespace {

// clang's builtins give an int for a bool, and an __fp16, which C++ promotes, for a _Float16. And
// it may keep a __bf16 sum or product in float until a cast.
Expression with_true_types(const Expression &node, const Program &program) {
  Expression copy = node;
  for (Expression &child : copy.children)
    child = with_true_types(child, program);
  const Format format = program.type_of(node).format;
  const bool is_builtin = contains(node.name, "__builtin_");
  if (is_builtin ? format != Format::boolean && format != Format::clang_f16
                 : format != Format::clang_bf16 || !contains(node.name, "operator"))
    return copy;
  return call("static_cast<" + type_name({format}) + ">", {std::move(copy)});
}

std::string loaded(const std::string &type, size_t operand, const std::string &address) {
  return type + " " + operand_named(operand).name + " = *(" + type + " *)(" + address + ");";
}

} // namespace

std::string code_of(const Program &program) {
  return text_of(with_true_types(program.expression, program));
}

// Loads and stores have the program's types: on mere bits, a compiler may work with integers.
std::vector<std::string> Layout::statements(const Program &program, const std::vector<Row> &points,
                                            const std::string &destination) {
  const int length = program.vector.length;
  const Row others = length > 0 ? row_of_other_lanes(program).value_or(Row{}) : Row{};
  std::vector<std::string> lines;
  for (size_t i = 0; i < program.operands.size(); ++i) {
    const Type operand = program.operands[i];
    const std::string type = length > 0 ? vector_type(operand.format, length) : type_name(operand);
    const std::string address = placed([&](size_t row) {
      const Bits bits = points[row % points.size()][i];
      return length > 0 ? vector_in_memory(program.vector, operand.format, bits, others[i])
                        : std::vector{bits};
    });
    lines.push_back(loaded(type, i, address));
  }
  if (length == 0) {
    lines.push_back(destination + " = " + code_of(program) + ";");
    return lines;
  }
  // Every lane is stored, or the optimiser would compute the judged one alone.
  const Type result = program.result();
  const std::string address =
      placed([&](size_t) { return vector_in_memory(program.vector, result.format, 0, 0); });
  lines.push_back("*(" + vector_type(result.format, length) + " *)(" + address +
                  ") = " + vector_code(program) + ";");
  lines.push_back(destination + " = ((volatile " + type_name(result) + " *)(" + address + "))[" +
                  std::to_string(program.vector.lane) + "];");
  return lines;
}

std::string Layout::placed(const std::function<std::vector<Bits>(size_t row)> &words_of) {
  const size_t size = words_of(0).size();
  inputs.resize((inputs.size() + size - 1) / size * size);
  std::string address = base + " + " + std::to_string(inputs.size());
  if (size > 1 && rows > 1)
    address += " + " + std::to_string(size - 1) + " * threadIdx.x";
  for (size_t row = 0; row < rows; ++row) {
    const std::vector<Bits> words = words_of(row);
    inputs.insert(inputs.end(), words.begin(), words.end());
  }
  return address;
}

} // namespace hunt
