// ptxas holds -0 as a negated zero register. Here it is one lane of a factor and of the addend.

#include <cuda_fp16.h>

__global__ void fuse(__half2 *pairs) {
  const __half zero = -0.0f;
  const __half2 a = pairs[0], b = pairs[1];
  pairs[0] = __hfma2({a.x, zero}, b, {zero, b.y});
}

// clang builds a __half2 with integer instructions, so only its own vectors give ptxas such pairs.
#ifdef __clang__
using Pair = _Float16 __attribute__((ext_vector_type(2)));

__global__ void fuse(Pair *pairs) {
  const _Float16 zero = -0.0f;
  const Pair a = pairs[0], b = pairs[1];
  pairs[0] = __builtin_elementwise_fma(Pair{a.x, zero}, b, Pair{zero, b.y});
}
#endif
