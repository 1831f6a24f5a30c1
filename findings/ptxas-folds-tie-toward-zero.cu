#include <cstdio>

__global__ void kernel() { printf("%.0f\n", __fsub_rn(16777220, 1)); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
