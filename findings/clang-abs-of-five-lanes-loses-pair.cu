#include <cstdio>

using Five = _Float16 __attribute__((ext_vector_type(5)));
__device__ Five sizes;

__global__ void store(float x) {
  sizes = __builtin_elementwise_abs(Five{-1, -1, -1, _Float16(x), -1});
}
__global__ void print() { printf("%g\n", double(sizes[3])); }

int main() {
  store<<<1, 1>>>(-3);
  print<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
