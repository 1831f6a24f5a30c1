// With a NaN operand, every comparison but != is false (C17 F.9.3; IEEE 754, 5.11), so its negation
// is true. Compilers turn such a negation into one of PTX's unordered comparisons, which must also
// tell equal operands from close ones, and a subnormal from zero. rewrites.cu negates < and >=.

#include <tiebreak/as_written.h>
#include <tiebreak/test.h>

using namespace tiebreak;

template <class T> __device__ void negations() {
  const auto not_at_most = EXPR(bool(T, T), !(a <= b));
  check(not_at_most, qnan, 1) == true;
  check(not_at_most, 0.0, -0.0) == false;
  as_written(not_at_most, few, few);

  const auto not_above = EXPR(bool(T, T), !(a > b));
  check(not_above, 1, qnan) == true;
  check(not_above, 0.0, -0.0) == true;
  as_written(not_above, few, few);

  const auto not_apart = EXPR(bool(T, T), !(a < b || a > b));
  check(not_apart, qnan, 1) == true;
  check(not_apart, above(1.0), 1) == false;
  as_written(not_apart, few, few);
}

__device__ void tiebreak::cases() {
  negations<float>();
  negations<double>();
}
