// lround and llround give the nearest integer with ties away from zero, lrint and llrint with ties
// to even (C17 7.12.9.5 and 7.12.9.7). Beyond the integer type, and for NaN, the result is
// unspecified, so the grids record it.
//
// The large inputs would not survive a way through int or float.

#include <tiebreak/test.h>

using namespace tiebreak;

template <class Op> __device__ void shared_by_both(Op op, Rounding rounding) {
  check(op, below(0.5)) == 0;
  check(op, above(0.5)) == 1;
  check(op, above(-0.5)) == -1;
  check(op, above(2.5)) == 3;
  check(op, 1.5) == 2;
  check(op, -0.0) == 0;
  check(op, -tiniest) == 0;
  check(op, 0x1p23 + 1) == 0x1p23 + 1;
  check(op, 0x1p31) == 0x1p31;
  check(op, 0x1p63 - 0x1p39) == 0x1p63 - 0x1p39;
  check(op, -0x1p63) == lowest;
  if (op.traits.placeholder == Format::f64) {
    check(op, 0x1p52 - 0.5) == 0x1p52;
    check(op, 0x1p52 + 1) == 0x1p52 + 1;
  }
  grid(op, MODEL(model::convert(a, Op::result, rounding)), corners);
}

template <class Op> __device__ void ties_go_away(Op lround) {
  check(lround, 0.5) == 1;
  check(lround, -0.5) == -1;
  check(lround, 2.5) == 3;
  check(lround, -0x1p23 + 1.5) == -0x1p23 + 1;
  shared_by_both(lround, Rounding::ties_away);
}

template <class Op> __device__ void ties_go_to_even(Op lrint) {
  check(lrint, 0.5) == 0;
  check(lrint, -0.5) == 0;
  check(lrint, 2.5) == 2;
  check(lrint, -0x1p23 + 1.5) == -0x1p23 + 2;
  shared_by_both(lrint, Rounding::ties_to_even);
}

__device__ void tiebreak::cases() {
  ties_go_away(OP(long(float), lroundf));
  ties_go_away(OP(long(double), lround));
  ties_go_away(OP(long long(float), llroundf));
  ties_go_away(OP(long long(double), llround));

  ties_go_to_even(OP(long(float), lrintf));
  ties_go_to_even(OP(long(double), lrint));
  ties_go_to_even(OP(long long(float), llrintf));
  ties_go_to_even(OP(long long(double), llrint));
}
