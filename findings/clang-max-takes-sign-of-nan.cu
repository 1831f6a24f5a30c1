#include <cstdio>

__global__ void kernel(float x) {
  printf("%g\n", __builtin_fabsf(__builtin_fmaxf(__builtin_fabsf(x), -1.0f)));
}

int main() {
  kernel<<<1, 1>>>(NAN);
  return cudaDeviceSynchronize();
}
