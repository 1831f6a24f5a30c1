// The exact operations that have too many inputs to try: those on doubles and 64-bit integers, and
// those on two or three floats. Each gets 2^30 seeded inputs that land on ties, on the ends of the
// format and on cancellation (<tiebreak/sweep/samples.h>). The results are those of IEEE 754 and
// C17 7.12, which the CUDA Programming Guide promises with 0 ulp of error.

#include <tiebreak/sweep.h>

#include <tiebreak/half.h>

using namespace tiebreak;
using namespace tiebreak::sweep;

constexpr Rounding nearest = Rounding::ties_to_even;

// C leaves the sign open when fmin or fmax meets both zeros.
__device__ inline Value unless_both_zeros(Value a, Value b, Value wanted) {
  return is_zero(a) && is_zero(b) && a.bits != b.bits ? model::undefined() : wanted;
}

template <class T> __device__ void operators() {
  exact(EXPR(T(T, T), a + b), Sum{nearest});
  exact(EXPR(T(T, T), a - b), Difference{nearest});
  exact(EXPR(T(T, T), a * b), Product{nearest});
  exact(EXPR(T(T, T), a / b), Quotient{nearest});
}

__device__ void functions_of_several() {
  const auto truncated = MODEL(model::truncated_remainder(a, b));
  const auto rounded = MODEL(model::nearest_remainder(a, b));
  const auto difference = MODEL(model::positive_difference(a, b));
  const auto next = MODEL(model::next_after(a, b));
  const auto lesser = MODEL(unless_both_zeros(a, b, model::minimum_number(a, b)));
  const auto greater = MODEL(unless_both_zeros(a, b, model::maximum_number(a, b)));
  exact(OP(float(float, float, float), fmaf), FusedSum{nearest});
  exact(OP(float(float, float), fmodf), truncated);
  exact(OP(float(float, float), remainderf), rounded);
  exact(OP(float(float, float), fdimf), difference);
  exact(OP(float(float, float), nextafterf), next);
  exact(OP(float(float, float), fminf), lesser);
  exact(OP(float(float, float), fmaxf), greater);
  exact(OP(double(double, double, double), fma), FusedSum{nearest});
  exact(OP(double(double, double), fmod), truncated);
  exact(OP(double(double, double), remainder), rounded);
  exact(OP(double(double, double), fdim), difference);
  exact(OP(double(double, double), nextafter), next);
  exact(OP(double(double, double), fmin), lesser);
  exact(OP(double(double, double), fmax), greater);
}

__device__ void float_intrinsics() {
  IN_EACH_MODE(float(float, float), __fadd, Sum);
  IN_EACH_MODE(float(float, float), __fsub, Difference);
  IN_EACH_MODE(float(float, float), __fmul, Product);
  IN_EACH_MODE(float(float, float), __fdiv, Quotient);
  IN_EACH_MODE(float(float, float, float), __fmaf, FusedSum);
}

__device__ void double_intrinsics() {
  IN_EACH_MODE(double(double, double), __dadd, Sum);
  IN_EACH_MODE(double(double, double), __dsub, Difference);
  IN_EACH_MODE(double(double, double), __dmul, Product);
  IN_EACH_MODE(double(double, double), __ddiv, Quotient);
  IN_EACH_MODE(double(double, double, double), __fma, FusedSum);
  IN_EACH_MODE(double(double), __dsqrt, SquareRoot);
  IN_EACH_MODE(double(double), __drcp, Reciprocal);
}

__device__ void double_functions() {
  exact(OP(double(double), sqrt), SquareRoot{nearest});
  exact(OP(double(double), rint), Integral{nearest});
  exact(OP(double(double), nearbyint), Integral{nearest});
  exact(OP(double(double), round), Integral{Rounding::ties_away});
  exact(OP(double(double), trunc), Integral{Rounding::toward_zero});
  exact(OP(double(double), ceil), Integral{Rounding::up});
  exact(OP(double(double), floor), Integral{Rounding::down});
  exact(OP(long long(double), llrint), Converted{nearest});
  exact(OP(long long(double), llround), Converted{Rounding::ties_away});
}

__device__ void conversions() {
  IN_EACH_MODE(float(double), __double2float, Converted);
  exact(OP(__half(double), __double2half), Converted{nearest});
  exact(OP(__nv_bfloat16(double), __double2bfloat16), Converted{nearest});
  IN_EACH_MODE(int(double), __double2int, Converted);
  IN_EACH_MODE(unsigned long long(double), __double2ull, Converted);
  IN_EACH_MODE(float(long long), __ll2float, Converted);
  IN_EACH_MODE(double(unsigned long long), __ull2double, Converted);
}

__device__ void tiebreak::sweeps() {
  operators<float>();
  operators<double>();
  functions_of_several();
  float_intrinsics();
  double_intrinsics();
  double_functions();
  conversions();
}
