// The NaN-keeping minimum and maximum that code generators emit as a comparison and a select.
// C++ fixes every result: a NaN on either side comes through, and a tie, +0 against -0 too, gives
// b. PTX's min and max drop the NaN and order the zeros, so neither may replace the select.
//
// For a constant operand a generator prints a shorter form. Each of the fifteen rows runs as a
// scalar and four lanes wide, and int is the control. fmin_fmax.cu has the library's functions.

#include <tiebreak/four_wide.h>
#include <tiebreak/half.h>
#include <tiebreak/test.h>

#include <math_constants.h>

using namespace tiebreak;

// An opaque case is the same code whatever its operands, and four lanes fold as one does. So the
// wide form takes its operands from the scalar's case, out of line, which halves the build time.
template <class Op, class... Values>
__device__ TIEBREAK_OUTLINE void check_wide(const Op &op, Value wanted, Values... operands) {
  check_opaque(four_wide(op), operands...) == wanted;
}

template <class Op, class Wanted, class... Numbers>
__device__ TIEBREAK_INLINE void gives(Wanted wanted, const Op &op, Numbers... operands) {
  check(op, operands...) == wanted;
  check_wide(op, spell(Op::result, wanted), spell(Op::result, operands)...);
}

template <class T> __device__ T cell;

template <class T> __device__ T max_chain_from_zero(T first, T second) {
  cell<T> = T(0);
  cell<T> = cell<T> <= first ? first : cell<T>;
  cell<T> = cell<T> <= second ? second : cell<T>;
  return cell<T>;
}

template <class T> __device__ void two_operands() {
  const auto max = EXPR(T(T, T), a > b || a != a ? a : b);
  const auto min = EXPR(T(T, T), a < b || a != a ? a : b);
  const auto max_plus_1 = EXPR(T(T, T), (a > b || a != a ? a : b) + T(1));
  const auto pair = [&](auto a, auto b, auto greater, auto lesser, auto greater_plus_1) {
    gives(greater, max, a, b);
    gives(lesser, min, a, b);
    gives(greater_plus_1, max_plus_1, a, b);
  };
  //   a, b, then max, min, max + 1
  pair(3, 2, 3, 2, 4);
  pair(2, 2, 2, 2, 3);
  pair(-5, -4, -4, -5, -3);
  if constexpr (is_floating(format_of<T>)) {
    pair(qnan, 1, qnan, qnan, qnan);
    pair(1, qnan, qnan, qnan, qnan);
    pair(qnan, qnan, qnan, qnan, qnan);
    pair(0.0, -0.0, -0.0, -0.0, 1);
    pair(-0.0, 0.0, 0.0, 0.0, 1);
    pair(inf, 1, inf, 1, inf);
    pair(-inf, 1, 1, -inf, 2);
    pair(1, inf, inf, 1, inf);
    pair(-1, -inf, -1, -inf, 0);
  }
  gives(3, OP(T(T, T), max_chain_from_zero), 3, 2);
}

template <class T> __device__ void against_zero() {
  const auto max_0_a = EXPR(T(T), T(0) > a ? T(0) : a);
  const auto min_0_a = EXPR(T(T), T(0) < a ? T(0) : a);
  const auto max_a_0 = EXPR(T(T), a <= T(0) ? T(0) : a);
  const auto min_a_0 = EXPR(T(T), a >= T(0) ? T(0) : a);
  const auto max_0_a_plus_1 = EXPR(T(T), (T(0) > a ? T(0) : a) + T(1));
  const auto at = [&](auto a, auto greater, auto lesser, auto greater_plus_1) {
    gives(greater, max_0_a, a);
    gives(lesser, min_0_a, a);
    gives(greater, max_a_0, a);
    gives(lesser, min_a_0, a);
    gives(greater_plus_1, max_0_a_plus_1, a);
  };
  // a, then max, min, max + 1
  at(0, 0, 0, 1);
  at(1, 1, 0, 2);
  at(2, 2, 0, 3);
  at(3, 3, 0, 4);
  at(-1, 0, -1, 1);
  at(-5, 0, -5, 1);
  if constexpr (is_floating(format_of<T>)) {
    at(qnan, qnan, qnan, qnan);
    at(inf, inf, 0, inf);
    at(-inf, 0, -inf, 1);
    // The tie goes to the second operand.
    gives(-0.0, max_0_a, -0.0);
    gives(-0.0, min_0_a, -0.0);
    gives(0.0, max_a_0, -0.0);
    gives(0.0, min_a_0, -0.0);
    gives(1, max_0_a_plus_1, -0.0);
  }
}

// With a NaN constant, min and max print the same, so these four forms are six of the rows.
template <class T> __device__ void against_nan_and_infinity() {
  const auto finite_only = [](auto op) {
    return op.waived_if(mode::finite_only, "fast-math assumes no NaN or infinity");
  };
  const auto nan_a = finite_only(EXPR(T(T), T(CUDART_NAN_F)));
  const auto a_nan = finite_only(EXPR(T(T), a != a ? a : T(CUDART_NAN_F)));
  const auto min_a_inf = finite_only(EXPR(T(T), a >= T(CUDART_INF_F) ? T(CUDART_INF_F) : a));
  const auto max_a_minus_inf =
      finite_only(EXPR(T(T), a <= T(-CUDART_INF_F) ? T(-CUDART_INF_F) : a));
  const auto at = [&](auto... a) {
    (gives(qnan, nan_a, a), ...);
    (gives(qnan, a_nan, a), ...);
    (gives(a, min_a_inf, a), ...);
    (gives(a, max_a_minus_inf, a), ...);
  };
  at(qnan, 0.0, -0.0, 1, 2, 3, -1, -5, inf, -inf);
}

template <class T> __device__ void rows() {
  two_operands<T>();
  against_zero<T>();
  if constexpr (is_floating(format_of<T>))
    against_nan_and_infinity<T>();
}

__device__ void tiebreak::cases() {
  rows<float>();
  rows<double>();
  rows<__half>();
  rows<__nv_bfloat16>();
  rows<int>();
}
