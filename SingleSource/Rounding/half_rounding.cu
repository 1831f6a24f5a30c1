// hrint, hceil, hfloor and htrunc round half and bf16, and h2rint and its siblings do so in two
// lanes (CUDA Math API, half and bfloat16 math functions). hrint takes ties to even, so it is no
// stand-in for round.
//
// From 2^10 on every half is an integer, and from 2^7 on every bf16; `whole` is that edge.

#include <tiebreak/half.h>
#include <tiebreak/test.h>

using namespace tiebreak;

template <class Op> __device__ void keeps_integers_and_specials(Op op, double whole) {
  check(op, -0.0) == -0.0;
  check(op, whole + 1) == whole + 1;
  check(op, largest) == largest;
  check(op, -inf) == -inf;
  check(op, qnan) == qnan;
}

template <class Rint, class Ceil, class Floor, class Trunc>
__device__ void roundings(double whole, Rint rint, Ceil ceil, Floor floor, Trunc trunc) {
  check(rint, 0.5) == 0.0;
  check(rint, -0.5) == -0.0;
  check(rint, above(0.5)) == 1.0;
  check(rint, 1.5) == 2.0;
  check(rint, 2.5) == 2.0;
  check(rint, -8.5) == -8.0;
  check(rint, whole - 1.5) == whole - 2;
  check(rint, whole - 0.5) == whole;
  check(rint, -tiniest) == -0.0;
  keeps_integers_and_specials(rint, whole);
  grid(rint, MODEL(model::round_to_integral(a, Rounding::ties_to_even)), corners);

  check(ceil, above(1.0)) == 2.0;
  check(ceil, below(-1.0)) == -0.0;
  check(ceil, tiniest) == 1.0;
  keeps_integers_and_specials(ceil, whole);
  grid(ceil, MODEL(model::round_to_integral(a, Rounding::up)), corners);

  check(floor, above(-1.0)) == -2.0;
  check(floor, below(1.0)) == 0.0;
  check(floor, -tiniest) == -1.0;
  keeps_integers_and_specials(floor, whole);
  grid(floor, MODEL(model::round_to_integral(a, Rounding::down)), corners);

  check(trunc, whole - 0.5) == whole - 1;
  check(trunc, below(-1.0)) == -0.0;
  check(trunc, tiniest) == 0.0;
  keeps_integers_and_specials(trunc, whole);
  grid(trunc, MODEL(model::round_to_integral(a, Rounding::toward_zero)), corners);
}

template <class T, class Pair> __device__ void both_widths() {
  constexpr auto whole = static_cast<double>(min_normal_bits(format_of<T>));
  roundings(whole, OP(T(T), hrint), OP(T(T), hceil), OP(T(T), hfloor), OP(T(T), htrunc));
  roundings(whole, OP(Pair(Pair), h2rint), OP(Pair(Pair), h2ceil), OP(Pair(Pair), h2floor),
            OP(Pair(Pair), h2trunc));
}

__device__ void tiebreak::cases() {
  both_widths<__half, __half2>();
  both_widths<__nv_bfloat16, __nv_bfloat162>();
}
