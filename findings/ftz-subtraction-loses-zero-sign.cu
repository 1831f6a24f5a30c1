#include <cstdio>

__global__ void kernel(float a, float b) {
  printf("%u\n", __float_as_uint(-0x1p-149f - (a - b)) >> 31);
}

int main() {
  kernel<<<1, 1>>>(1.0f, 1.0f);
  return cudaDeviceSynchronize();
}
