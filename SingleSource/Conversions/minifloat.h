// What the tests of the fp8, fp6 and fp4 types share: the types' own constructors and conversion
// operators. Those round to nearest-even and saturate, and truncate and clamp to an integer.
// Only the headers' code says that they truncate.
#pragma once

#include <tiebreak/conversion.h>
#include <tiebreak/fp8.h>
#include <tiebreak/test.h>

// CUDA 13 deprecates double4 for two types that differ in alignment.
#ifdef __NV_SILENCE_DEPRECATION_BEGIN
using Double4 = double4_16a;
#else
using Double4 = double4;
#endif

template <> struct tiebreak::Type<Double4> : Holds<Format::f64, 4> {};

// The four-lane types take half and bf16 as two pairs.
template <class Pair> struct TwoPairs {
  Pair low;
  Pair high;
};

template <class Pair> struct tiebreak::Type<TwoPairs<Pair>> : Holds<format_of<Pair>, 4> {};

template <class Result, class Pair> __device__ auto cast_of_two_pairs() {
  using namespace tiebreak;
  if constexpr (is_absent<Result>)
    return cast<Result, TwoPairs<Pair>>();
  else
    return operation<Result(TwoPairs<Pair>)>(
        "static_cast<R>", [](TwoPairs<Pair> a) { return Result(a.low, a.high); });
}

template <tiebreak::Format format> __device__ TIEBREAK_OUTLINE void minifloat_casts() {
  using namespace tiebreak;
  using T = Minifloat<format>;
  casts_to<T, double, float, __half, __nv_bfloat16, short, unsigned short, int, unsigned, long long,
           unsigned long long>(Beyond::clamped);
  casts_from<T, double, float, __half, __nv_bfloat16, bool, signed char, unsigned char, short,
             unsigned short, int, unsigned, long long, unsigned long long>(Beyond::clamped);

  using Pair = Minifloat<format, 2>;
  casts_to<Pair, double2, float2, __half2, __nv_bfloat162>(Beyond::clamped);
  casts_from<Pair, float2, __half2>();

  using Quad = Minifloat<format, 4>;
  const Conversion saturating = {Rounding::ties_to_even, Beyond::clamped};
  casts_to<Quad, Double4, float4>(Beyond::clamped);
  converts(cast_of_two_pairs<Quad, __half2>(), saturating);
  converts(cast_of_two_pairs<Quad, __nv_bfloat162>(), saturating);
  casts_from<Quad, float4>();
}
