// With --expt-relaxed-constexpr, nvcc calls std::numeric_limits on the device, and says so with a
// macro (CUDA Programming Guide, constexpr functions). numeric_limits_constexpr.cu would skip its
// std cases if that macro went away.

#include <limits>

#ifndef __CUDACC_RELAXED_CONSTEXPR__
#error "--expt-relaxed-constexpr does not define its macro"
#endif

__global__ void store_infinity(float *result) { *result = std::numeric_limits<float>::infinity(); }
