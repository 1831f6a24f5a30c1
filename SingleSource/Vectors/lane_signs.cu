// Negating one lane of a pair changes that lane alone, and for that use alone (CUDA Math API).
// Complex arithmetic on half2 does it all the time.
//
// The hardware can negate a whole operand for free, and some instructions one lane of it, so ptxas
// moves such negations into their users. Here both operands come from one register.

#include <tiebreak/clang_types.h>
#include <tiebreak/half.h>
#include <tiebreak/target.h>
#include <tiebreak/test.h>

using namespace tiebreak;

template <class Pair> __device__ TIEBREAK_INLINE Pair conjugate(Pair z) { return {z.x, -z.y}; }
template <class Pair> __device__ TIEBREAK_INLINE Pair mirrored(Pair z) { return {-z.x, z.y}; }

// In each case the two lanes have one result, which a lost negation makes differ.
template <class T, class Pair> __device__ TIEBREAK_OUTLINE void both_from_one_pair() {
  constexpr int sm = first_sm_with_fma<T>;
  check(from_sm<sm>(EXPR(Pair(Pair, Pair), __hfma2(conjugate(a), conjugate(a), b))), 3, 1) == 10;
  check(from_sm<sm>(EXPR(Pair(Pair, Pair), __hfma2(conjugate(a), mirrored(a), b))), 3, 1) == -8;
  check(from_sm<sm>(EXPR(Pair(Pair, Pair), __hfma2(mirrored(a), mirrored(a), b))), 3, 1) == 10;
  check(EXPR(Pair(Pair), __hmul2(conjugate(a), conjugate(a))), 3) == 9;
  check(EXPR(Pair(Pair), __hadd2(conjugate(a), mirrored(a))), 3) == 0.0;
  check(EXPR(Pair(Pair), __hmin2(conjugate(a), mirrored(a))), 3) == -3;
  check(EXPR(Pair(Pair), __heq2(conjugate(a), conjugate(a))), 3) == 1;
}

#if TIEBREAK_CLANG
// Five lanes are widened to eight and split into pairs, of which all but one are constant.
template <class T> __device__ T abs_in_fourth_of_five(T x) {
  using Five = T __attribute__((ext_vector_type(5)));
  static Five stored;
  Five lanes = T(-1);
  lanes[3] = x;
  stored = __builtin_elementwise_abs(lanes);
  return reinterpret_cast<volatile T *>(&stored)[3];
}
#endif

template <class T> __device__ TIEBREAK_OUTLINE void among_constant_lanes() {
  check_opaque(OP_IF(TIEBREAK_CLANG, T(T), abs_in_fourth_of_five), -3) == 3;
}

__device__ void tiebreak::cases() {
  both_from_one_pair<__half, __half2>();
  both_from_one_pair<__nv_bfloat16, __nv_bfloat162>();
  among_constant_lanes<float>();
  among_constant_lanes<Float16>();
  among_constant_lanes<BFloat16>();
}
