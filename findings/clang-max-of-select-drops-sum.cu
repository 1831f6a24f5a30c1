#include <cstdio>

__global__ void kernel(double x) {
  const double sum = x + 0.0;
  printf("%g\n", sum > -1.0 ? sum : -1.0);
}

int main() {
  kernel<<<1, 1>>>(-0.0);
  return cudaDeviceSynchronize();
}
