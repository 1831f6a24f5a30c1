#include <cstdio>

__global__ void kernel() { printf("%d\n", isnan(float(__longlong_as_double(0x7ff0000000000001)))); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
