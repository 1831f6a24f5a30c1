#include <cstdio>

__global__ void kernel(float x) {
  printf("%g\n", fmaxf(fmaxf(x, __int_as_float(0x7f800001)), 0.0f));
}

int main() {
  kernel<<<1, 1>>>(-1);
  return cudaDeviceSynchronize();
}
