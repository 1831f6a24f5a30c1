// An optimiser learns from one test what a value can be, and decides the next test by that. But a
// conversion or an operation moves a number to another class, and a comparison says nothing of a
// zero's sign, nor, if false, of a NaN (IEEE 754, 5.11). In each case the likely deduction is
// wrong.

#include <tiebreak/test.h>

using namespace tiebreak;

__device__ TIEBREAK_OUTLINE void across_conversions() {
  // A subnormal float is a normal double (llvm-project#81972).
  check(EXPR(bool(float), fabs(a) < 0x1p-126f && fabs(double(a)) >= 0x1p-1022), tiniest) == true;
  check(EXPR(bool(double), a > 0 && float(a) == 0), 0x1p-150) == true;
  check(EXPR(bool(double), a >= 0x1p-1022 && float(a) < 0x1p-126f), 0x1p-127) == true;
  check(EXPR(bool(double), isfinite(a) && isinf(float(a))), 0x1.ffffffp127) == true;
  check(EXPR(bool(double), a < 1 && float(a) >= 1), below(1.0)) == true;
}

template <class T> __device__ TIEBREAK_OUTLINE void across_arithmetic() {
  check(EXPR(bool(T, T), a > 0 && b > 0 && a * b == 0), min_normal, min_normal) == true;
  check(EXPR(bool(T, T), a > 0 && b > 0 && a / b == 0), 1, inf) == true;
  check(EXPR(bool(T, T), a > 0 && b > 0 && isnan(a / b)), inf, inf) == true;
  check(EXPR(bool(T, T), a >= 0 && b >= 0 && isnan(a * b)), 0.0, inf) == true;
  check(EXPR(bool(T, T), a >= 0 && b >= 0 && a / b < 0), 1, -0.0) == true;
  check(EXPR(bool(T, T), a == a && b == b && isnan(a + b)), inf, -inf) == true;
  check(EXPR(bool(T, T), isfinite(a) && isfinite(b) && isinf(a - b)), largest, lowest) == true;
  check(EXPR(bool(T), a < 0 && ceil(a) == 0), -0.5) == true;
  check(EXPR(bool(T), a > 0 && trunc(a) == 0), 0.5) == true;
  check(EXPR(bool(T, T), a < 0 && fmax(a, b) < 0), -1, qnan) == true;
}

template <class T> __device__ TIEBREAK_OUTLINE void signs() {
  check(EXPR(T(T), a >= 0 ? stored(fabs(a)) : T(1)), -0.0) == 0.0;
  check(EXPR(T(T), a >= 0 ? stored(copysign(T(2), a)) : T(1)), -0.0) == -2;
  check(EXPR(T(T), a == 0 ? stored(1 / a) : T(1)), -0.0) == -inf;
  check(EXPR(T(T, T), a == b ? stored(1 / a) : b), -0.0, 0.0) == -inf;
  check(EXPR(bool(T), !(a < 0) && signbit(a)), -0.0) == true;
  check(EXPR(bool(T), signbit(a) && !(a <= 0)), -qnan) == true;

  // The test is of another value (llvm-project#119579).
  check(EXPR(T(T, T), signbit(b) ? stored(fabs(a)) : b), 2, -1) == 2;
  check(EXPR(bool(T, T), isinf(b) && stored(a < 1)), 0.0, inf) == true;
}

// One comparison of a minimum or a maximum would drop the NaN (llvm-project#223655), and one of a
// magnitude would lose the difference between the bounds.
template <class T> __device__ TIEBREAK_OUTLINE void two_comparisons() {
  const auto both = EXPR(bool(T, T, T), bool((a < c) & (b < c)));
  check(both, qnan, 1, 2) == false;
  check(both, 1, snan, 2) == false;
  const auto one = EXPR(bool(T, T, T), bool((a < c) | (b < c)));
  check(one, qnan, 1, 2) == true;
  check(one, 1, snan, 2) == true;
  check(EXPR(bool(T, T, T), bool(!(a >= c) | !(b >= c))), qnan, 3, 2) == true;
  check(EXPR(bool(T), a < 1 && a >= -1), -1) == true;
  check(EXPR(bool(T), !(a < 1) || !(a > -1)), qnan) == true;
  check(EXPR(bool(T), floor(a) <= a), qnan) == false;
}

__device__ double from_bits(unsigned long long bits) {
  double x = 0;
  memcpy(&x, &bits, sizeof x);
  return x;
}

// The two comparisons are the same, so this is `answer`. An optimiser learns that only after it has
// seen through memcpy.
__device__ TIEBREAK_OUTLINE void answer_if_zeros_agree(double x, bool answer, bool &result) {
  const double zero = from_bits(1ULL << 63);
  result = (x > zero ? x > 0 : zero != from_bits(1)) ? answer : x > zero;
}

__device__ bool if_zeros_agree(double x, bool answer) {
  bool result = false;
  answer_if_zeros_agree(x, answer, result);
  return result;
}

__device__ void tiebreak::cases() {
  across_conversions();
  across_arithmetic<float>();
  across_arithmetic<double>();
  signs<float>();
  signs<double>();
  two_comparisons<float>();
  two_comparisons<double>();
  check_opaque(OP(bool(double, bool), if_zeros_agree), 1, true) == true;
  check_opaque(OP(bool(double, bool), if_zeros_agree), -1, true) == true;
}
