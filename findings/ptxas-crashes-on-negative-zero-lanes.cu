#include <cuda_fp16.h>

__global__ void kernel(__half2 *pairs) {
  const __half zero = -0.0f;
  const __half2 a = pairs[0], b = pairs[1];
  pairs[0] = __hfma2({a.x, zero}, b, {zero, b.y});
}
