#include <cstdio>

__global__ void kernel() { printf("%a\n", __fsub_rn(0x1.000004p0f, 0x1p-24f)); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
