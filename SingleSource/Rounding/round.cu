// round goes to the nearest integer, and away from zero on a tie (C17 7.12.9.6; 0 ulp in the CUDA
// Programming Guide's table of standard functions).
//
// PTX has no such instruction, so compilers expand it, and split at |x| = 0.5 and at 2^23 (2^52
// for double), from where on every value is an integer. The inputs lie on both sides of each edge.

#include <tiebreak/test.h>

using namespace tiebreak;

template <class Op> __device__ void ties_go_away(Op round) {
  check(round, 0.5) == 1.0;
  check(round, -0.5) == -1.0;
  check(round, 2.5) == 3.0;
  check(round, 8.5) == 9.0;
  check(round, -8.5) == -9.0;
  check(round, below(8.5)) == 8.0;
  check(round, above(0.5)) == 1.0;
  check(round, above(-0.5)) == -1.0;

  // Adding 0.5 to this rounds up to 1, which floor(x + 0.5) then keeps.
  check(round, below(0.5)) == 0.0;
  check(round, below(-0.5)) == -0.0;

  // Past float's edge, adding 0.5 to an odd integer is a tie that goes to the even one.
  check(round, 0x1p23 - 0.5) == 0x1p23;
  check(round, -0x1p23 + 0.5) == -0x1p23;
  check(round, 0x1p23) == 0x1p23;
  check(round, -0x1p23) == -0x1p23;
  check(round, 0x1p23 + 1) == 0x1p23 + 1;
  check(round, -0x1p23 - 1) == -0x1p23 - 1;
  check(round, 8.38861e6) == 8.38861e6;
  check(round, -8.38861e6) == -8.38861e6;

  check(round, -0.0) == -0.0;
  check(round, -tiniest) == -0.0;
  check(round, largest) == largest;
  check(round, -inf) == -inf;
  check(round, qnan) == qnan;

  grid(round, MODEL(model::round_to_integral(a, Rounding::ties_away)), corners);
}

// What a double loses on a way through float.
template <class Op> __device__ void double_stays_double(Op round) {
  check(round, 0x1p23 + 0.5) == 0x1p23 + 1;
  check(round, 0x1p52 - 0.5) == 0x1p52;
  check(round, -0x1p52 + 0.5) == -0x1p52;
  check(round, 0x1p52) == 0x1p52;
  check(round, -0x1p52) == -0x1p52;
  check(round, 0x1p52 + 1) == 0x1p52 + 1;
  check(round, -0x1p52 - 1) == -0x1p52 - 1;
  check(round, 4.5035996e15) == 4.5035996e15;
  check(round, -4.5035996e15) == -4.5035996e15;
  check(round, 3.4e39) == 3.4e39;
  check(round, -3.4e39) == -3.4e39;
}

__device__ void tiebreak::cases() {
  ties_go_away(OP(float(float), roundf));
  ties_go_away(OP_IF(TIEBREAK_CLANG, float(float), __builtin_roundf));

  const auto round_double = OP(double(double), round);
  const auto builtin_double = OP_IF(TIEBREAK_CLANG, double(double), __builtin_round);
  ties_go_away(round_double);
  ties_go_away(builtin_double);
  double_stays_double(round_double);
  double_stays_double(builtin_double);
}
