// + - * /, fma and sqrt round once, to nearest even, and comparisons are IEEE 754's (CUDA
// Programming Guide 5.5; for clang's _Float16 and __bf16, LLVM's LangRef). Whether a product is
// fused with a sum is open, unless the mode forbids it. So are the sign and payload of a NaN:
// LangRef promises more of negation, but PTX's neg does not.

#define TIEBREAK_PARALLEL_GRIDS
#include <tiebreak/as_written.h>
#include <tiebreak/test.h>

#if TIEBREAK_HOST_LIBRARY
#include <cmath>
#endif

using namespace tiebreak;

template <class T> constexpr bool approximate = mode::fast_math && same_type<T, float>;

// NVIDIA's fast-math allows a float quotient or root `ulps`. clang's sets no bound, for any type.
template <class T, class Op> __device__ Op loosened(Op op, unsigned ulps) {
  return op.within_if(approximate<T>, ulps)
      .waived_if(mode::finite_only, "fast-math lets clang approximate it");
}

// The approximate quotient has no bound for a divisor outside [2^-126, 2^126].
template <class T> __device__ TIEBREAK_OUTLINE ButIf quotient(Value a, Value b) {
  const bool extreme =
      is_finite(b) && !is_zero(b) && (model::binade(b) < -126 || model::binade(b) >= 126);
  return unless_flushed(model::divide(a, b), a, b)
      .but_if(approximate<T> && extreme, waived("fast-math does not bound this quotient"));
}

template <class T> __device__ TIEBREAK_OUTLINE void arithmetic() {
  const auto add = EXPR(T(T, T), a + b);
  check(if_present(add), 1, epsilon<T> / 2) == 1;
  check(if_present(add), above(1), epsilon<T> / 2) == 1 + 2 * epsilon<T>;
  check(if_present(add), -0.0, -0.0) == -0.0;
  as_written(add, edges, edges);

  const auto subtract = EXPR(T(T, T), a - b);
  check(if_present(subtract), -1, -1) == 0.0;
  check(if_present(subtract), inf, inf) == qnan;
  as_written(subtract, edges, edges);

  const auto multiply = EXPR(T(T, T), a * b);
  check(if_present(multiply), above(1), 1.5) == 1.5 + 2 * epsilon<T>;
  check(if_present(multiply), largest, above(-1)) == -inf;
  as_written(multiply, edges, edges);

  const auto divide = if_present(EXPR(T(T, T), a / b));
  check(loosened<T>(divide, 2), 1, below(1)) == above(1);
  check(divide, 1, -0.0) == -inf;
  grid(loosened<T>(divide, 2), MODEL(quotient<T>(a, b)), edges, edges);
  grid(loosened<T>(if_present(EXPR(T(T), 1 / a)), 2), MODEL(quotient<T>(model::one(a.format), a)),
       corners);

  const auto negate = EXPR(T(T), -a);
  check(if_present(negate), 0.0) == -0.0;
  check(if_present(negate), qnan) == recorded_nan();
  as_written(negate, edges);
}

template <class Op> __device__ void compares(Op op, bool zeros, bool with_nan) {
  check(if_present(op), -0.0, 0.0) == zeros;
  check(if_present(op), 1, qnan) == with_nan;
  as_written(op, few, few);
}

template <class T> __device__ TIEBREAK_OUTLINE void comparisons() {
  compares(EXPR(bool(T, T), a == b), true, false);
  compares(EXPR(bool(T, T), a != b), false, true);
  compares(EXPR(bool(T, T), a < b), false, false);
  as_written(EXPR(bool(T, T), a <= b), few, few);
  as_written(EXPR(bool(T, T), a > b), few, few);
  as_written(EXPR(bool(T, T), a >= b), few, few);
}

// x * x - square is `lost` if it is fused, and 0 if the product is rounded first.
template <class T> constexpr double x = 64 * (1 + epsilon<T>);
template <class T> constexpr double square = 4096 * (1 + 2 * epsilon<T>);
template <class T> constexpr double lost = 4096 * epsilon<T> * epsilon<T>;

template <class T> __device__ T multiply_add_under_pragma(T a, T b, T c) {
#if TIEBREAK_CLANG
#pragma clang fp contract(off)
#endif
  return a * b + c;
}

template <class T> __device__ TIEBREAK_OUTLINE void contraction() {
  // clang evaluates a __bf16 expression in float, which holds the product exactly.
  const bool forbidden = mode::no_fma && format_of<T> != Format::clang_bf16;
  const auto fused_or_not = either(0, lost<T>).but_if(forbidden, 0);
  check(if_present(EXPR(T(T, T, T), a * b + c)), x<T>, x<T>, -square<T>) == fused_or_not;
  check(if_present(EXPR(T(T, T, T), c - a * b)), x<T>, -x<T>, -square<T>) == fused_or_not;

  // clang's manual says that its default, -ffp-contract=fast, disregards the pragma.
  check(if_present(OP_IF(TIEBREAK_CLANG, T(T, T, T), multiply_add_under_pragma)), x<T>, x<T>,
        -square<T>) == fused_or_not;
}

template <class T, class Op> __device__ void fuses(Op fma) {
  check(fma, x<T>, x<T>, -square<T>) == lost<T>;
  check(fma, largest, 2, lowest) == largest;
  // A tie that only c breaks. In _Float16, only the larger product leaves c beyond float's reach.
  check(fma, above(1), 1.5, -min_normal) == above(1.5);
  check(fma, above(1), 1536, -min_normal) == above(1536);
}

template <class T, class Op> __device__ void takes_root(Op root) {
  check(root, -0.0) == -0.0;
  check(root, -1) == qnan;
  grid(loosened<T>(root, 1), MODEL(model::square_root(a)), corners);
}

template <class Op> __device__ void clears_sign(Op op) {
  check(op, -0.0) == 0.0;
  check(op, -qnan) == recorded_nan();
  grid(op, MODEL(model::absolute(a)), edges);
}

// NVIDIA promises that float instructions flush both operands and results, keeping the sign.
__device__ TIEBREAK_OUTLINE void flush_to_zero() {
  check(EXPR(float(float, float), a + b), -tiniest, -tiniest) == flushing(-0x1p-148, -0.0);
  check(EXPR(float(float, float), a - b), above(min_normal), min_normal) == flushing(tiniest, 0);
  check(EXPR(float(float, float), a * b), tiniest, 0x1p100) == flushing(0x1p-49, 0);
  check(EXPR(float(float, float), a / b), -min_normal, 2) == flushing(-0x1p-127, -0.0);
  check(EXPR(bool(float, float), a == b), tiniest, 0) == flushing(false, true);
  check(OP(float(float, float, float), fmaf), tiniest, 0x1p100, 0) == flushing(0x1p-49, 0);

  // A result that is the least normal value before any rounding must stay.
  check(EXPR(float(float, float), a * b), 0x1p-100, 0x1p-26) == same_bits(min_normal);
  check(EXPR(float(float, float), a - b), 0x1p-125, min_normal) == same_bits(min_normal);

  // Flushing changes nothing else, though a folder may have other code for it.
  check(EXPR(float(float, float), a + b), 0x1.000002p24, -1) == 0x1p24;
  check(EXPR(float(float, float), a - b), 0x1.000002p24, 1) == 0x1p24;
}

template <class... Types> __device__ void operators() {
  ((arithmetic<Types>(), comparisons<Types>(), contraction<Types>()), ...);
}

__device__ void tiebreak::cases() {
  operators<float, double, Float16, UsableBFloat16>();
  flush_to_zero();

  using Float = float(float, float, float);
  using Double = double(double, double, double);
  fuses<float>(OP(Float, fmaf));
  fuses<double>(OP(Double, fma));
  fuses<float>(OP_IF(TIEBREAK_HOST_LIBRARY, Float, std::fma));
  fuses<float>(OP_IF(TIEBREAK_CLANG, Float, __builtin_fmaf));
  fuses<double>(OP_IF(TIEBREAK_CLANG, Double, __builtin_fma));
  fuses<Float16>(EXPR_IF(TIEBREAK_CLANG, Float16(Float16, Float16, Float16),
                         _Float16(__builtin_fmaf16(a, b, c))));
  grid(OP(Float, fmaf), MODEL(model::fused_multiply_add(a, b, c)), few, few, few);
  grid(OP(Double, fma), MODEL(model::fused_multiply_add(a, b, c)), few, few, few);

  takes_root<float>(OP(float(float), sqrtf));
  takes_root<double>(OP(double(double), sqrt));
  takes_root<float>(OP_IF(TIEBREAK_HOST_LIBRARY, float(float), std::sqrt));
  takes_root<float>(OP_IF(TIEBREAK_CLANG, float(float), __builtin_sqrtf));
  takes_root<double>(OP_IF(TIEBREAK_CLANG, double(double), __builtin_sqrt));
  takes_root<Float16>(EXPR_IF(TIEBREAK_CLANG, Float16(Float16), _Float16(__builtin_sqrtf16(a))));
  grid(loosened<float>(OP(float(float, float), fdividef), 2), MODEL(quotient<float>(a, b)), few,
       few);

  clears_sign(OP(float(float), fabsf));
  clears_sign(OP(double(double), fabs));
}
