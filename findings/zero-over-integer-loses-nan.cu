#include <cstdio>

__global__ void kernel(float x, int n) { printf("%g\n", x * (0.0f / n)); }

int main() {
  kernel<<<1, 1>>>(1.0f, 0);
  return cudaDeviceSynchronize();
}
