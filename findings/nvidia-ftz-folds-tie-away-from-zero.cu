#include <cstdio>

__global__ void kernel() {
  float x = 0x1.000002p0f;
  printf("%a\n", x - 0x1p-24f);
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
