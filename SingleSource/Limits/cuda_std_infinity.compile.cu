// infinity() and quiet_NaN() of numeric_limits are constexpr (C++17 [numeric.limits]), in
// cuda::std as in std. They have a file of their own because a compiler rejects them.

#include <cuda/std/limits>

template <class T> __global__ void store_specials(T *result) {
  constexpr T infinity = cuda::std::numeric_limits<T>::infinity();
  constexpr T not_a_number = cuda::std::numeric_limits<T>::quiet_NaN();
  result[0] = infinity;
  result[1] = not_a_number;
}

template __global__ void store_specials(float *);
template __global__ void store_specials(double *);
