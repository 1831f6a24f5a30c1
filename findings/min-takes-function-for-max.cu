#include <cstdio>

__global__ void kernel(float a, float b, float c) {
  printf("%g\n", fminf(fmaf(a, b, c), fminf(a, b)));
}

int main() {
  kernel<<<1, 1>>>(2, 3, -5);
  return cudaDeviceSynchronize();
}
