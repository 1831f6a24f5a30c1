// clang's four pairs of elementwise minimum and maximum (Clang Language Extensions, Vector
// Builtins). minimum keeps a NaN and the others drop a quiet one; minimumnum drops a signalling one
// too. All but min put -0 below +0.
//
// PTX has min.NaN from sm_80 on and never for double, so elsewhere it is expanded.

#include "clang_vectors.h"

using namespace tiebreak;

template <class Min, class Max> __device__ void orders_zeros(Min min, Max max) {
  check(min, 0.0, -0.0) == -0.0;
  check(max, -0.0, 0.0) == 0.0;
}

template <class Min, class Max> __device__ void drops_nan(Min min, Max max) {
  check(min, qnan, inf) == inf;
  check(max, -inf, qnan) == -inf;
}

template <class Min, class Max> __device__ void orders_numbers(Min min, Max max) {
  orders_zeros(min, max);
  drops_nan(min, max);
  grid_of_lengths(min, MODEL(model::minimum_number(a, b)), few, few);
  grid_of_lengths(max, MODEL(model::maximum_number(a, b)), few, few);
}

template <class T> __device__ TIEBREAK_OUTLINE void four_pairs() {
  const auto min = ELEMENTWISE(T(T, T), min, a, b);
  const auto max = ELEMENTWISE(T(T, T), max, a, b);
  drops_nan(min, max);
  grid_of_lengths(min, MODEL(or_either_zero(a, b, model::minimum_number(a, b))), few, few);
  grid_of_lengths(max, MODEL(or_either_zero(a, b, model::maximum_number(a, b))), few, few);

  orders_numbers(ELEMENTWISE(T(T, T), minnum, a, b), ELEMENTWISE(T(T, T), maxnum, a, b));

  const auto minimumnum = ELEMENTWISE(T(T, T), minimumnum, a, b);
  const auto maximumnum = ELEMENTWISE(T(T, T), maximumnum, a, b);
  orders_numbers(minimumnum, maximumnum);
  check(minimumnum, snan, 1) == 1;
  check(maximumnum, 1, snan) == 1;

  const auto minimum = ELEMENTWISE(T(T, T), minimum, a, b);
  const auto maximum = ELEMENTWISE(T(T, T), maximum, a, b);
  orders_zeros(minimum, maximum);
  // An infinity does not settle the result.
  check(minimum, qnan, -inf) == qnan;
  check(maximum, inf, qnan) == qnan;
  grid_of_lengths(minimum, MODEL(model::minimum(a, b)), few, few);
  grid_of_lengths(maximum, MODEL(model::maximum(a, b)), few, few);
}

__device__ void tiebreak::cases() {
  four_pairs<float>();
  four_pairs<double>();
  four_pairs<Float16>();
  four_pairs<UsableBFloat16>();

  // An operand that is dropped says nothing of the result's sign.
  check(EXPR(float(float), __builtin_fabsf(__builtin_fmaxf(__builtin_fabsf(a), -1.0f))), qnan) == 1;
}
