// CUDART_INF_F is a call of __int_as_float, which is not constexpr. A constexpr function that can
// never be constant is ill-formed with no diagnostic required (C++17 [dcl.constexpr]), so either
// answer is allowed. Libraries trip over the difference: nvcc and NVRTC accept it, clang does not.
// This test pins that difference, so a failure here is a change and no fault.

#include <math_constants.h>

// ERROR(^clang): constexpr function never produces a constant expression
__device__ constexpr float infinity() { return CUDART_INF_F; }

__global__ void store_infinity(float *result) { *result = infinity(); }
