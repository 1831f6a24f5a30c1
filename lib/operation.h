// The table of operations, lib/operations.def, with one entry for each name. None of this needs
// MPFR: the rules are compiled apart, in mpfr/rules.cpp.
#pragma once

#include "lib/types.h"

#include <string_view>
#include <vector>

namespace tiebreak::lib {

inline constexpr size_t max_operands = 4;

// What modes may do to an operation.
enum Effects : unsigned {
  none = 0,
  flushed = 1U << 0,      // subnormal operands and results may be zeros
  approximated = 1U << 1, // fast-math promises no particular result
  // A product may be fused with the sum or difference that it reaches: see mpfr/contraction.h.
  product = 1U << 2,
  sum = 1U << 3,
  difference = 1U << 4,
  conversion = 1U << 5,
  // At some operands these are a product or a sum, and may be fused as one.
  quotient = 1U << 6,
  scaling = 1U << 7,
  multiply_add = 1U << 8,
  // A library computes it by subtracting from its operand, and a product may be fused with that.
  inner_sum = 1U << 9,
  // It keeps the bits, so a product may be fused across it and its inverse.
  bit_cast = 1U << 10,
};

// The type of an operand or a result. It has no format if it is generic or may be of any type.
struct Slot : Type {
  bool generic = false;
};

struct Operation {
  std::string name;                 // as source spells it, with <T> for a template argument
  std::vector<std::string> choices; // what the name took from each pair of braces in its row
  Slot result;
  std::vector<Slot> operands;
  char family = 'T';        // of the generic slots: the letter that the table explains
  bool is_constant = false; // it is written without parentheses
  bool is_ours = false;     // a test defines it, not the toolchain
  unsigned effects = none;
  std::string formula; // empty if the rule is C++
  size_t row = 0;      // see row_key

  // Whether the generic slots can have this format.
  bool takes(Format format) const;
  bool is_packed() const;
};

// Ties a row to its rule. Two rows with one key would be two equal cases of a switch.
constexpr size_t row_key(std::string_view names) {
  size_t key = 0;
  for (const char letter : names)
    key = key * 131 + static_cast<unsigned char>(letter);
  return key;
}

const std::vector<Operation> &all_operations();

struct Callee {
  const Operation *operation = nullptr;
  Format type = Format::none; // of the generic slots, once it is known

  Format format_of(const Slot &slot) const { return slot.generic ? type : slot.format; }
};

// Tries the name as it is, then without namespaces and __builtin_, then with T for a template
// argument that is a type. There is no operation if the table has none of these.
Callee find_operation(const std::string &name);

// Settles the generic type as C++ would. Throws NoRule if the operation has no such overload.
Callee overload_for(Callee callee, const Format *operands);

} // namespace tiebreak::lib
