#include <cstdio>

__global__ void kernel() { printf("%g\n", fmaxf(__int_as_float(0x7f800001), 1.0f)); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
