#include <cstdio>

__global__ void kernel() { printf("%08x\n", __float_as_uint(fminf(0x1p-149f, 0.0f))); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
