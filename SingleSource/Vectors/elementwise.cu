// The exact __builtin_elementwise_ functions give in each lane what C's functions give (Clang
// Language Extensions, Vector Builtins). They are LLVM's intrinsics, and never reach libdevice.
//
// min_max.cu has the minimums and maximums, and canonicalize.compile.cu the one that crashes.

#include "clang_vectors.h"

using namespace tiebreak;

template <class Op> __device__ TIEBREAK_INLINE void rounds(Op op, Rounding rounding) {
  grid_of_lengths(op, MODEL(model::round_to_integral(a, rounding)), corners);
}

template <class T> __device__ void roundings() {
  const auto ceil = ELEMENTWISE(T(T), ceil, a);
  const auto round = ELEMENTWISE(T(T), round, a);
  const auto roundeven = ELEMENTWISE(T(T), roundeven, a);
  check(ceil, -0.5) == -0.0;
  check(round, below(0.5)) == 0.0;
  check(roundeven, 2.5) == 2;

  rounds(ceil, Rounding::up);
  rounds(round, Rounding::ties_away);
  rounds(roundeven, Rounding::ties_to_even);
  rounds(ELEMENTWISE(T(T), floor, a), Rounding::down);
  rounds(ELEMENTWISE(T(T), trunc, a), Rounding::toward_zero);
  rounds(ELEMENTWISE(T(T), rint, a), Rounding::ties_to_even);
  rounds(ELEMENTWISE(T(T), nearbyint, a), Rounding::ties_to_even);
}

template <class T> __device__ void signs() {
  const auto abs = ELEMENTWISE(T(T), abs, a);
  const auto copysign = ELEMENTWISE(T(T, T), copysign, a, b);
  check(abs, -0.0) == 0.0;
  // Even a NaN has a sign to give.
  check(copysign, 2, -qnan) == -2;
  check(VECTORS(T(T, T), -__builtin_elementwise_copysign(a, b)), 2, qnan) == -2;
  grid_of_lengths(abs, MODEL(model::absolute(a)), edges);
  grid_of_lengths(copysign, MODEL(model::copy_sign(a, b)), few, few);
}

template <class T> __device__ void arithmetic() {
  const auto fma = ELEMENTWISE(T(T, T, T), fma, a, b, c);
  // The product is a tie that only the addend breaks.
  check(fma, above(1), 1536, -min_normal) == above(1536);
  grid_of<Opaque<3>>(fma, MODEL(model::fused_multiply_add(a, b, c)), few, few, few);

  const auto sqrt = ELEMENTWISE(T(T), sqrt, a);
  check(sqrt, -0.0) == -0.0;
  grid_of<Opaque<2>, Opaque<3>>(sqrt, MODEL(model::square_root(a)), corners);

  // A zero has the sign of the dividend.
  const auto fmod = ELEMENTWISE(T(T, T), fmod, a, b);
  check(fmod, 7.5, -2) == 1.5;
  check(fmod, -4, 2) == -0.0;
  grid_of<Opaque<2>, Opaque<3>>(fmod, MODEL(model::truncated_remainder(a, b)), few, few);

  const auto ldexp = ELEMENTWISE(T(T, int), ldexp, a, b);
  check(ldexp, 1.5, 3) == 12;
  grid_of<Opaque<2>, Opaque<3>>(ldexp, MODEL(model::scale(a, b)), few, edges);
}

template <class T> __device__ TIEBREAK_OUTLINE void functions() {
  roundings<T>();
  signs<T>();
  arithmetic<T>();
}

__device__ void tiebreak::cases() {
  functions<float>();
  functions<double>();
  functions<Float16>();
  functions<UsableBFloat16>();
}
