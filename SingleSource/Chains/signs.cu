// Each operation of a chain works on the result of the one before, sign and all. An optimiser
// that merges two of them tends to take -0 for +0, or to think that a NaN has no sign.

#include <tiebreak/as_written.h>
#include <tiebreak/half.h>
#include <tiebreak/test.h>
#include <tiebreak/two_results.h>

using namespace tiebreak;

template <class Op> __device__ TIEBREAK_INLINE auto with_signs(Op op) {
  return op.waived_if(mode::finite_only, "fast-math ignores the sign of zero");
}

// A select gives one of its operands (C++17 [expr.cond]), even where both are whole numbers.
template <class T> __device__ TIEBREAK_OUTLINE void selects_of_constants() {
  check(with_signs(EXPR(T(T), a > 0 ? T(-1) : -T(0))), 0) == -0.0;
  check(with_signs(EXPR(T(T), a > 0 ? T(1) : -T(0))), 0) == -0.0;
  check(with_signs(EXPR(T(T), -(a > 0 ? T(1) : T(0)))), 0) == -0.0;
  check(with_signs(EXPR(T(T), fabs(a > 0 ? T(2) : -T(0)))), 0) == 0.0;
  check(with_signs(EXPR(T(T), -fabs(a > 0 ? T(-3) : T(0)))), 0) == -0.0;
}

template <class T> __device__ TIEBREAK_OUTLINE void negated_truth() {
  check(with_signs(EXPR(T(T, T), -T(a > b))), 0, 0) == -0.0;
}

// Only two zeros may come out in either order (C17 F.10.9.2), so a zero beside another number
// keeps its sign.
template <class T> __device__ TIEBREAK_OUTLINE void zeros_in_min_and_max() {
  check(with_signs(EXPR(T(T), fmin(T(1), fmax(-T(0), a)))), -0.0) == -0.0;
  check(with_signs(EXPR(T(T), fmax(a + T(0), T(-1)))), -0.0) == 0.0;
}

// copysign takes the sign even of a NaN (IEEE 754, 5.5.1). An operand that was stored is a number
// to the compiler, and no longer the integer that the harness made it from.
template <class T> __device__ TIEBREAK_OUTLINE void copied_signs() {
  const auto negated = EXPR(T(T, T), -copysign(a, stored(b)));
  check(negated, 1, qnan) == -1;
  check(negated, 1, -qnan) == 1;
  check(EXPR(T(T, T), copysign(fabs(stored(a)), copysign(stored(b), b))), 1, -2) == -1;
}

__device__ void tiebreak::cases() {
  selects_of_constants<float>();
  selects_of_constants<double>();
  negated_truth<float>();
  negated_truth<__half>();
  negated_truth<__nv_bfloat16>();
  zeros_in_min_and_max<float>();
  zeros_in_min_and_max<double>();
  check(with_signs(EXPR_IF(TIEBREAK_CLANG, float(float), __builtin_fmaxf(a + 0.0f, -1.0f))),
        -0.0) == 0.0;
  check(with_signs(EXPR_IF(TIEBREAK_CLANG, double(double, double), __builtin_fmin(-(a - b), 1.0))),
        2, 2) == -0.0;
  check(with_signs(EXPR(double(double), a + 0.0 > -1.0 ? a + 0.0 : -1.0)), -0.0) == 0.0;
  // An operand that is dropped says nothing of the result's sign.
  check(EXPR(double(double), fabs(fmax(fabs(a), -1.0))), qnan) == 1;
  copied_signs<float>();
  copied_signs<double>();
  // A zero remainder has the sign of the dividend (C17 F.10.7.2).
  check(with_signs(EXPR(double(double), REMAINDER_OF(remquo)(copysign(a, a), copysign(a, a)))),
        -1) == -0.0;

  // Flushing makes a subnormal compare as zero. That does not make a zero that subnormal, even in
  // a branch.
  check(with_signs(EXPR(float(float), a != 0x1p-140f ? stored(-0.5f) : a)), 0) ==
      exactly(-0.5).but_if(mode::ftz, either(-0.5, 0.0));
  // Flushing keeps the sign, so this constant may be -0, from which c - (a - b) is not c + (b - a).
  check(with_signs(EXPR(float(float, float), -0x1p-149f - (a - b))), 1, 1) ==
      exactly(-tiniest).but_if(mode::ftz, either(-tiniest, -0.0));
}
