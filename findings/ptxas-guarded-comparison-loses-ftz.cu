#include <cstdio>

__device__ bool skips;
__device__ float one = 1, x = -0x1p-149f;

__global__ void kernel() {
  float whole;
  const float fraction = skips ? one : modff(x, &whole);
  printf("%u\n", __float_as_uint(fraction) >> 31);
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
