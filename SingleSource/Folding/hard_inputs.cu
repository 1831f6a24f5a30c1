// A folder computes in software what the GPU does in hardware, and must round as it does (IEEE 754,
// 4.3 and 7.5). Software goes wrong where a result crosses into or out of the subnormals,
// overflows by a hair, ties or cancels. Each such input is folded and run, in every rounding.

#include <tiebreak/as_written.h>
#include <tiebreak/half.h>
#include <tiebreak/target.h>
#include <tiebreak/test.h>

using namespace tiebreak;

constexpr double two_to_the(int exponent) {
  double power = 1;
  for (; exponent > 0; --exponent)
    power *= 2;
  for (; exponent < 0; ++exponent)
    power /= 2;
  return power;
}

template <class T> constexpr double least = two_to_the(min_exponent(format_of<T>));
template <class T> constexpr double greatest = two_to_the(max_exponent(format_of<T>));
// Added to the largest value, this is a tie with the overflow.
template <class T> constexpr double half_step = greatest<T> * epsilon<T> / 2;

// Holds an operation to the model, at operands that are spelled as `check` spells them.
template <class Op, class Model> struct Rounds;
template <class Result, class... Operands, class Body, class Model>
struct Rounds<Operation<Result(Operands...), Body>, Model> {
  Operation<Result(Operands...), Body> op;
  Model model;

  __device__ TIEBREAK_INLINE void at(As<Operands>... operands, CallerLine place = {}) const {
    check(op, operands...) == WantedAt(model(operands...), place);
  }
};

template <class Op, class Model>
__device__ TIEBREAK_INLINE Rounds<Op, Model> held(Op op, Model model) {
  return {op, model};
}

#define HELD_TO(function)                                                                          \
  held(op, [](auto... operands) TIEBREAK_ALWAYS_INLINE { return function(operands..., to); })

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void sums(Op op) {
  const auto sum = HELD_TO(model::add);
  sum.at(largest, half_step<T>);
  sum.at(lowest, below(-half_step<T>));
  sum.at(min_normal, -tiniest);
  sum.at(above(least<T>), -min_normal);
  sum.at(largest, lowest);
  // Below a power of two the steps are half as wide.
  sum.at(1, -epsilon<T> / 4);
  sum.at(-1, tiniest);
  // Ties go to the even neighbour on either side, also after a borrow.
  sum.at(1, epsilon<T> / 2);
  sum.at(above(1), epsilon<T> / 2);
  sum.at(above(1), -epsilon<T> / 2);
  sum.at(1 + 2 * epsilon<T>, -epsilon<T> / 2);
}

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void differences(Op op) {
  const auto difference = HELD_TO(model::subtract);
  difference.at(lowest, half_step<T>);
  difference.at(tiniest, min_normal);
  difference.at(tiniest, tiniest);
  difference.at(1, above(epsilon<T> / 4));
  difference.at(epsilon<T> / 2, above(1));
  difference.at(epsilon<T> / 2, 1 + 2 * epsilon<T>);
}

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void products(Op op) {
  const auto product = HELD_TO(model::multiply);
  product.at(below(1), min_normal);
  product.at(0.5, -tiniest);
  product.at(above(0.5), tiniest);
  // Rounded first to full precision, this would be a tie between two subnormals.
  product.at(0.5 - epsilon<T> / 2, least<T> * (1 + 4 * epsilon<T>));
  product.at(above(1), greatest<T> * (2 - 2 * epsilon<T>));
  // A tie to either side.
  product.at(above(1), 1.5);
  product.at(1 + 3 * epsilon<T>, 1.5);
}

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void quotients(Op op) {
  const auto quotient = HELD_TO(model::divide);
  quotient.at(below(2 * least<T>), 2);
  quotient.at(-min_normal, above(1));
  quotient.at(tiniest, below(2));
  quotient.at(-tiniest, largest);
  quotient.at(largest, below(1));
}

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void fused(Op op) {
  const auto fma = HELD_TO(model::fused_multiply_add);
  // The addend is far below the product, and both are subnormal (llvm-project#104984).
  fma.at(below(0.125), least<T> * (2 - 3 * epsilon<T>), bits(2 | sign_bit(format_of<T>)));
  fma.at(below(1), min_normal, -tiniest);
  fma.at(0.5, tiniest, tiniest);
  // The product is far below the addend, and only decides the rounding or the sign of zero.
  fma.at(tiniest, tiniest, -min_normal);
  fma.at(-tiniest, tiniest, 0.0);
  fma.at(tiniest, -tiniest, lowest);
  fma.at(above(1), below(1), -1);
  fma.at(largest, above(1), lowest);
  fma.at(half_step<T>, 1, largest);
}

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void reciprocals(Op op) {
  const auto reciprocal = HELD_TO(model::reciprocal);
  reciprocal.at(largest);
  reciprocal.at(above(greatest<T> / 2));
  reciprocal.at(-least<T> / 4);
  reciprocal.at(above(least<T> / 4));
}

template <class T, Rounding to, class Op> __device__ TIEBREAK_INLINE void roots(Op op) {
  const auto root = HELD_TO(model::square_root);
  root.at(bits(3));
  root.at(below(least<T>));
  root.at(largest);
}

template <class R, Rounding to, class Op> __device__ TIEBREAK_INLINE void narrowings(Op op) {
  const auto narrowed =
      held(op, [](Value x) TIEBREAK_ALWAYS_INLINE { return model::convert(x, format_of<R>, to); });
  constexpr double half_tiniest = least<R> * epsilon<R> / 2;
  narrowed.at(least<R> - half_tiniest);
  narrowed.at(below(half_tiniest - least<R>));
  narrowed.at(-half_tiniest);
  narrowed.at(above(half_tiniest));
  narrowed.at(2 * (greatest<R> - half_step<R> / 2));
  narrowed.at(below(2 * (half_step<R> / 2 - greatest<R>)));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
// `f` is the letter of T in the intrinsics' names.
#define INTRINSICS(T, f, fma, to, suffix)                                                          \
  sums<T, to>(OP(T(T, T), __##f##add_##suffix));                                                   \
  differences<T, to>(OP(T(T, T), __##f##sub_##suffix));                                            \
  products<T, to>(OP(T(T, T), __##f##mul_##suffix));                                               \
  quotients<T, to>(OP(T(T, T), __##f##div_##suffix));                                              \
  fused<T, to>(OP(T(T, T, T), fma##_##suffix));                                                    \
  reciprocals<T, to>(OP(T(T), __##f##rcp_##suffix));                                               \
  roots<T, to>(OP(T(T), __##f##sqrt_##suffix))
// NOLINTEND(bugprone-macro-parentheses)

#define DIRECTION(name, to, suffix)                                                                \
  __device__ TIEBREAK_OUTLINE void name() {                                                        \
    INTRINSICS(float, f, __fmaf, to, suffix);                                                      \
    INTRINSICS(double, d, __fma, to, suffix);                                                      \
    narrowings<float, to>(OP(float(double), __double2float_##suffix));                             \
    narrowings<__half, to>(OP(__half(float), __float2half_##suffix));                              \
    narrowings<__nv_bfloat16, to>(OP(__nv_bfloat16(float), __float2bfloat16_##suffix));            \
  }

constexpr Rounding nearest = Rounding::ties_to_even;

DIRECTION(to_nearest, nearest, rn)
DIRECTION(toward_zero, Rounding::toward_zero, rz)
DIRECTION(upward, Rounding::up, ru)
DIRECTION(downward, Rounding::down, rd)

template <class T> __device__ TIEBREAK_OUTLINE void operators() {
  sums<T, nearest>(if_present(EXPR(T(T, T), a + b)));
  differences<T, nearest>(if_present(EXPR(T(T, T), a - b)));
  products<T, nearest>(if_present(EXPR(T(T, T), a * b)));
}

template <class T> __device__ TIEBREAK_OUTLINE void standard_type() {
  operators<T>();
  quotients<T, nearest>(EXPR(T(T, T), a / b));
  fused<T, nearest>(OP(T(T, T, T), fma));
}

template <class T> __device__ TIEBREAK_OUTLINE void clang_type() {
  operators<T>();
  quotients<T, nearest>(if_present(EXPR(T(T, T), a / b)));
  fused<T, nearest>(OP_IF(TIEBREAK_CLANG, T(T, T, T), __builtin_elementwise_fma));
  narrowings<T, nearest>(EXPR_IF(TIEBREAK_CLANG, T(double), T(a)).template of<T>());
}

template <class T> __device__ TIEBREAK_OUTLINE void cuda_type() {
  operators<T>();
  fused<T, nearest>(from_sm<first_sm_with_fma<T>>(OP(T(T, T, T), __hfma)));
  narrowings<T, nearest>(EXPR(T(double), T(a)).template of<T>());
}

__device__ void tiebreak::cases() {
  to_nearest();
  toward_zero();
  upward();
  downward();
  standard_type<float>();
  standard_type<double>();
  narrowings<float, nearest>(EXPR(float(double), float(a)));
  clang_type<Float16>();
  clang_type<BFloat16>();
  cuda_type<__half>();
  cuda_type<__nv_bfloat16>();
}
