#include <cstdio>
#include <cuda_fp16.h>

__global__ void kernel(__half x) { printf("%g\n", double(x * __half(2.0f) - x)); }

int main() {
  kernel<<<1, 1>>>(-0.0f);
  return cudaDeviceSynchronize();
}
