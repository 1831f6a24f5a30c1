// The minimum of min(a, b) and max(a, b) is min(a, b), and optimisers know that. It does not hold
// for any other function of a and b in place of the maximum.

#include <tiebreak/test.h>

using namespace tiebreak;

template <class T> __device__ TIEBREAK_OUTLINE void beside_another_function() {
  check(EXPR(T(T, T), fmin(fmax(a, b), fmin(a, b))), 2, 3) == 2;
  check(EXPR(T(T, T, T), fmin(fma(a, b, c), fmin(a, b))), 2, 3, -5) == 1;
  check(EXPR(T(T, T, T), fmax(fma(a, b, c), fmax(a, b))), 2, 3, -5) == 3;
  check(EXPR(T(T, T), fmin(copysign(a, b), fmin(a, b))), 3, -2) == -3;
  check(EXPR(T(T, T), fmax(copysign(a, b), fmax(a, b))), -3, 2) == 3;
}

__device__ void tiebreak::cases() {
  beside_another_function<float>();
  beside_another_function<double>();
}
