#include <cstdio>

__global__ void kernel(float x) {
  const float size = fabsf(x);
  float same = size;
  asm("mov.f32 %0, %0;" : "+f"(same));
  printf("%u\n", unsigned(fminf(size, same)));
}

int main() {
  kernel<<<1, 1>>>(-2.75f);
  return cudaDeviceSynchronize();
}
