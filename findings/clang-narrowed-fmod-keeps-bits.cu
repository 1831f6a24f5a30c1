#include <cstdio>

__global__ void kernel(_Float16 x, _Float16 y) {
  const volatile __bf16 remainder = __bf16(__builtin_fmodf(x, y));
  printf("%g\n", double(remainder));
}

int main() {
  kernel<<<1, 1>>>(7, 4);
  return cudaDeviceSynchronize();
}
