// The functions that work on a number's exponent and its last place (C17 7.12.6, 7.12.11.3,
// F.10.3 and F.10.8.3; 0 ulp in CUDA's Programming Guide). ldexp, scalbn and scalbln round once,
// whatever the integer. frexp, logb and ilogb treat a subnormal as if it were normalised. ilogb
// gives INT_MIN for zero and NaN, and INT_MAX for infinity (CUDA Math API).
//
// 2^n need not be a number, so scaling takes several steps, each of which can overflow or round.

#define TIEBREAK_PARALLEL_GRIDS
#include <tiebreak/clang_types.h>
#include <tiebreak/model/categories.h>
#include <tiebreak/next_after.h>
#include <tiebreak/test.h>
#include <tiebreak/two_results.h>

#if TIEBREAK_HOST_LIBRARY
#include <cmath>
#else // NVRTC has the overloads, but not the namespace.
namespace std {
using ::frexp, ::ilogb, ::ldexp, ::logb, ::nextafter, ::scalbln, ::scalbn;
}
#endif

using namespace tiebreak;

template <class Op> __device__ void scale_grid(Op scale, Inputs set = few) {
  grid(scale, MODEL(model::scale(a, b)), set, edges);
}

template <class Op> __device__ void scales(Op scale) {
  constexpr int top = max_exponent(Op::result);
  constexpr int bottom = min_exponent(Op::result) - fraction_bits(Op::result);
  check(scale, 3, bottom - 1) == bits(2); // a tie
  check(scale, 0.0, largest) == 0.0;
  check(scale, -inf, lowest) == -inf;
  check_opaque(scale, qnan, largest) == qnan;
  check_opaque(scale, -1, lowest) == -0.0;
  check_opaque(scale, below(1), top + 1) == largest;
  check_opaque(scale, largest, bottom - top - 1) == tiniest;
  check_opaque(scale, largest, bottom - top - 2) == 0.0;
  // Just above and below a tie: a first step into the subnormals would round onto it.
  check_opaque(scale, above(1), bottom - 1) == tiniest;
  check_opaque(scale, below(1.5), bottom) == tiniest;
  scale_grid(scale, edges);
}

template <class Significand, class Exponent>
__device__ void splits(Significand significand, Exponent exponent) {
  check(significand, -tiniest) == -0.5;
  check(significand, -0.0) == -0.0;
  check(exponent, 0.0) == 0;
  check(exponent, 8) == 4;
  grid(significand, MODEL(model::split_significand(a)), corners);
  grid(exponent, MODEL(model::split_exponent(a)), corners);
}

template <class Logb, class Ilogb> __device__ void finds_exponent(Logb logb, Ilogb ilogb) {
  constexpr int bottom = min_exponent(Logb::result) - fraction_bits(Logb::result);
  check(logb, -tiniest) == bottom;
  check(logb, -0.0) == -inf;
  check(logb, -1) == 0.0;
  check(ilogb, -tiniest) == bottom;
  check(ilogb, qnan) == lowest;
  check(ilogb, -inf) == largest;
  grid(logb, MODEL(model::exponent_of(a)), corners);
  grid(ilogb, MODEL(model::integer_exponent_of(a)), corners);
}

template <class Op> __device__ void steps(Op nextafter) {
  check(nextafter, 1, 0.0) == below(1);
  check(nextafter, 0.0, -0.0) == -0.0;
  check(nextafter, 0.0, -1) ==
      exactly(-tiniest).but_if(mode_flushes(Op::result), either(-tiniest, -min_normal));
  check(nextafter, -tiniest, 1) == -0.0;
  check(nextafter, -inf, 0.0) == lowest;
  grid(nextafter, MODEL(next_or_normal(a, b)), edges, few);
}

__device__ void tiebreak::cases() {
  scales(OP(float(float, int), ldexpf));
  scales(OP(double(double, int), ldexp));
  scales(OP(float(float, int), scalbnf));
  scales(OP(double(double, int), scalbn));
  scales(OP(float(float, long), scalblnf));
  scales(OP(double(double, long), scalbln));
  scales(OP_IF(TIEBREAK_CLANG, float(float, int), __builtin_ldexpf));
  scales(OP_IF(TIEBREAK_CLANG, double(double, int), __builtin_ldexp));
  scale_grid(OP_IF(TIEBREAK_CLANG, Float16(Float16, int), (_Float16)__builtin_ldexpf16));
  // 2^-134 is subnormal, but neither the operand nor the result is.
  check(EXPR_IF(TIEBREAK_CLANG, float(float), __builtin_ldexpf(a, -134)), 0x1p100) == 0x1p-34;
  scale_grid(OP(float(float, int), std::ldexp));
  scale_grid(OP(float(float, int), std::scalbn));
  scale_grid(OP(float(float, long), std::scalbln));

  splits(OP(float(float), SIGNIFICAND_OF(frexpf)), OP(int(float), EXPONENT_OF(frexpf)));
  splits(OP(double(double), SIGNIFICAND_OF(frexp)), OP(int(double), EXPONENT_OF(frexp)));
  splits(OP(float(float), SIGNIFICAND_OF(std::frexp)), OP(int(float), EXPONENT_OF(std::frexp)));
  splits(OP_IF(TIEBREAK_CLANG, float(float), SIGNIFICAND_OF(__builtin_frexpf)),
         OP_IF(TIEBREAK_CLANG, int(float), EXPONENT_OF(__builtin_frexpf)));
  splits(OP_IF(TIEBREAK_CLANG, double(double), SIGNIFICAND_OF(__builtin_frexp)),
         OP_IF(TIEBREAK_CLANG, int(double), EXPONENT_OF(__builtin_frexp)));
  grid(OP_IF(TIEBREAK_CLANG, int(Float16), EXPONENT_OF(__builtin_frexpf16)),
       MODEL(model::split_exponent(a)), edges);

  finds_exponent(OP(float(float), logbf), OP(int(float), ilogbf));
  finds_exponent(OP(double(double), logb), OP(int(double), ilogb));
  finds_exponent(OP(float(float), std::logb), OP(int(float), std::ilogb));

  steps(OP(float(float, float), nextafterf));
  steps(OP(double(double, double), nextafter));
  steps(OP(float(float, float), std::nextafter));
}
