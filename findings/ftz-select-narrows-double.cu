#include <cstdio>

__global__ void kernel(float x) { printf("%a\n", x <= 0x1p-149f ? 0x1p-149 : double(x)); }

int main() {
  kernel<<<1, 1>>>(0.0f);
  return cudaDeviceSynchronize();
}
