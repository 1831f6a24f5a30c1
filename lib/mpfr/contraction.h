// What contraction allows: a sum, or a scaling by a power of two, may take a product unrounded.
// So may a cast to _Float16 or __bf16 take a double that was cast to float (llvm-project#154768).
//
// A compiler simplifies before it fuses. So either reaches its user through whatever leaves its
// value or only negates it, and x / 2, x + x, fma(x, 1, y) and fma(0, 0, y) count as what they
// equal.
#pragma once

#include "lib/mpfr/rules.h"

#include <set>

namespace tiebreak::lib {

struct Product {
  Allowed left, right;
};

// A value, and the products and the doubles that it may be the rounding of.
struct Contractible {
  Allowed allowed;
  std::vector<Product> products = {};
  std::set<Bits> doubles = {};
};

// Of a call: the same for each.
struct Operands {
  const Allowed *sets[max_operands];
  const std::vector<Product> *products[max_operands];
  const std::set<Bits> *doubles[max_operands];
};

// Widens a call's result by what fusing gives, and notes what it is the rounding of.
void contract(Contractible &result, const Call &call, const Operands &operands);

} // namespace tiebreak::lib
