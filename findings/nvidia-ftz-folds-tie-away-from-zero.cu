#include <cstdio>

__global__ void kernel() {
  float x = 16777218;
  printf("%.0f\n", x - 1);
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
