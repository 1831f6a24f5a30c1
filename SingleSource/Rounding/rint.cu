// rint and nearbyint go to the nearest integer, and to the even one on a tie: they follow the
// rounding mode (C17 7.12.9.3 and 7.12.9.4), which in CUDA is always that one.
//
// Every tie comes both ways, since one of each pair is right for `round` too. clang once sent
// rintf(2.5f) through a libdevice function that folded to 3.

#include <tiebreak/test.h>

using namespace tiebreak;

template <class Op> __device__ void ties_go_to_even(Op rint) {
  check(rint, 0.5) == 0.0;
  check(rint, -0.5) == -0.0;
  check(rint, 1.5) == 2.0;
  check(rint, 2.5) == 2.0;
  check(rint, -2.5) == -2.0;
  check(rint, -3.5) == -4.0;
  check(rint, above(0.5)) == 1.0;
  check(rint, below(1.5)) == 1.0;
  check(rint, above(2.5)) == 3.0;

  // The last ties that a float has, and the first odd integer past them.
  check(rint, 0x1p23 - 1.5) == 0x1p23 - 2;
  check(rint, 0x1p23 - 0.5) == 0x1p23;
  check(rint, -0x1p23 - 1) == -0x1p23 - 1;

  check(rint, -0.0) == -0.0;
  check(rint, -tiniest) == -0.0;
  check(rint, -largest) == -largest;
  check(rint, inf) == inf;
  check(rint, qnan) == qnan;

  grid(rint, MODEL(model::round_to_integral(a, Rounding::ties_to_even)), corners);
}

template <class Op> __device__ void double_ties_go_to_even(Op rint) {
  ties_go_to_even(rint);
  check(rint, 0x1p52 - 1.5) == 0x1p52 - 2;
  check(rint, 0x1p52 - 0.5) == 0x1p52;
  check(rint, -0x1p52 - 1) == -0x1p52 - 1;
  check(rint, 3.4e39) == 3.4e39;
}

__device__ void tiebreak::cases() {
  ties_go_to_even(OP(float(float), rintf));
  ties_go_to_even(OP(float(float), nearbyintf));
  ties_go_to_even(OP_IF(TIEBREAK_CLANG, float(float), __builtin_rintf));
  ties_go_to_even(OP_IF(TIEBREAK_CLANG, float(float), __builtin_nearbyintf));

  double_ties_go_to_even(OP(double(double), rint));
  double_ties_go_to_even(OP(double(double), nearbyint));
  double_ties_go_to_even(OP_IF(TIEBREAK_CLANG, double(double), __builtin_rint));
  double_ties_go_to_even(OP_IF(TIEBREAK_CLANG, double(double), __builtin_nearbyint));
}
