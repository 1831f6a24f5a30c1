#include <cstdio>

__global__ void kernel(float a, float b) { printf("%.1f\n", __builtin_roundf(a * b)); }

int main() {
  kernel<<<1, 1>>>(1.25f, 3355445.0f); // the product is 4194306.25
  return cudaDeviceSynchronize();
}
