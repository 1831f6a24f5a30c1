#include <cstdio>

__global__ void kernel(float x) { printf("%a\n", x / 3.0f); }

int main() {
  kernel<<<1, 1>>>(5.0f);
  return cudaDeviceSynchronize();
}
