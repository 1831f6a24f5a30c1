#include "spellings.h"

#include "lib/words.h"
#include "toolchain.h"

#include <map>

namespace hunt {
namespace {

// Each row is one operation, on any type. The names are without their prefix for builtins.
constexpr const char *spellings[] = {
    "f?min(f|f16|num|imumnum)?|__hmin2?",
    "f?max(f|f16|num|imumnum)?|__hmax2?",
    "f?abs(f|f16)?|__habs2?",
    "copysign(f|f16)?",
    "fma(f|f16)?|__hfma2?",
    "unary-|__hneg2?",
    "operator\\+|__hadd2?",
    "operator-|__hsub2?",
    "operator\\*|__hmul2?",
    "operator<|isless|__hlt",
    "operator<=|islessequal|__hle",
    "operator>|isgreater|__hgt",
    "operator>=|isgreaterequal|__hge",
    "(__halves2|make_)(half|bfloat16)2",
};

const std::string &operation_spelled(const std::string &name) {
  static std::map<std::string, std::string> operations;
  const auto [entry, is_new] = operations.try_emplace(name, name);
  std::string &operation = entry->second;
  if (is_new) {
    take_prefix(operation, "__builtin_");
    take_prefix(operation, "elementwise_");
    for (const char *row : spellings)
      operation = is_one_of(operation, row) ? row : operation;
  }
  return operation;
}

} // namespace

bool spell_one_operation(const std::string &first, const std::string &second) {
  return operation_spelled(first) == operation_spelled(second);
}

} // namespace hunt
