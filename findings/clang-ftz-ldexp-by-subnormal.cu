#include <cstdio>

__global__ void kernel(float x) { printf("%a\n", __builtin_ldexpf(x, -134)); }

int main() {
  kernel<<<1, 1>>>(0x1p100f);
  return cudaDeviceSynchronize();
}
