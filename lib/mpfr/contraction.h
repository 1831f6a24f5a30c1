// What contraction allows: a sum, or a scaling by a power of two, may take a product unrounded.
//
// A compiler simplifies before it fuses. So a product reaches a sum through whatever leaves its
// value or only negates it, and x / 2, x + x, fma(x, 1, y) and fma(0, 0, y) count as what they
// equal.
#pragma once

#include "lib/mpfr/rules.h"

namespace tiebreak::lib {

struct Product {
  Allowed left, right;
};

// A value, and the products that it may be the rounding of.
struct Contractible {
  Allowed allowed;
  std::vector<Product> products = {};
};

// Of a call: what each may be, and the products that each may be the rounding of.
struct Operands {
  const Allowed *sets[max_operands];
  const std::vector<Product> *products[max_operands];
};

// Widens a call's result by what fusing gives, and notes its own products.
void contract(Contractible &result, const Call &call, const Operands &operands);

} // namespace tiebreak::lib
