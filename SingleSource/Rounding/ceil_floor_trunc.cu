// ceil goes up, floor down and trunc toward zero (C17 7.12.9.1, 7.12.9.2 and 7.12.9.8), and a zero
// result has the operand's sign (IEEE 754, 6.3).
//
// Subnormals are the one place where flush-to-zero changes a result by a whole unit.

#include <tiebreak/test.h>

using namespace tiebreak;

template <class Op> __device__ void keeps_integers_and_specials(Op op) {
  check(op, -0.0) == -0.0;
  check(op, 0x1p23 + 1) == 0x1p23 + 1;
  check(op, -largest) == -largest;
  check(op, -inf) == -inf;
  check(op, qnan) == qnan;
}

template <class Ceil, class Floor, class Trunc>
__device__ void directions(Ceil ceil, Floor floor, Trunc trunc) {
  check(ceil, above(1.0)) == 2.0;
  check(ceil, -1.5) == -1.0;
  check(ceil, below(-1.0)) == -0.0;
  check(ceil, 0x1p23 - 0.5) == 0x1p23;
  check(ceil, tiniest) == flushing(1.0, 0.0);
  keeps_integers_and_specials(ceil);
  grid(ceil, MODEL(model::round_to_integral(a, Rounding::up)), corners);

  check(floor, above(-1.0)) == -2.0;
  check(floor, 1.5) == 1.0;
  check(floor, below(1.0)) == 0.0;
  check(floor, -0x1p23 + 0.5) == -0x1p23;
  check(floor, -tiniest) == flushing(-1.0, -0.0);
  keeps_integers_and_specials(floor);
  grid(floor, MODEL(model::round_to_integral(a, Rounding::down)), corners);

  check(trunc, below(2.0)) == 1.0;
  check(trunc, -1.5) == -1.0;
  check(trunc, below(-1.0)) == -0.0;
  check(trunc, 0x1p23 - 0.5) == 0x1p23 - 1;
  check(trunc, -tiniest) == -0.0;
  keeps_integers_and_specials(trunc);
  grid(trunc, MODEL(model::round_to_integral(a, Rounding::toward_zero)), corners);
}

__device__ void tiebreak::cases() {
  directions(OP(float(float), ceilf), OP(float(float), floorf), OP(float(float), truncf));
  directions(OP(double(double), ceil), OP(double(double), floor), OP(double(double), trunc));
  directions(OP_IF(TIEBREAK_CLANG, float(float), __builtin_ceilf),
             OP_IF(TIEBREAK_CLANG, float(float), __builtin_floorf),
             OP_IF(TIEBREAK_CLANG, float(float), __builtin_truncf));
  directions(OP_IF(TIEBREAK_CLANG, double(double), __builtin_ceil),
             OP_IF(TIEBREAK_CLANG, double(double), __builtin_floor),
             OP_IF(TIEBREAK_CLANG, double(double), __builtin_trunc));
}
