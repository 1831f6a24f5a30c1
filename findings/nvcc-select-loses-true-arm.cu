#include <cstdio>

__device__ bool b = true;

__device__ double from_bits(unsigned long long bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

__global__ void kernel(double x) {
  const double z = from_bits(1ULL << 63);
  printf("%d\n", (x > z ? x > 0 : z != from_bits(1)) ? b : x > z);
}

int main() {
  kernel<<<1, 1>>>(-1);
  return cudaDeviceSynchronize();
}
