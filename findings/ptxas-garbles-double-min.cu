#include <cmath>
#include <cstdio>

__device__ double operands[] = {1};

__global__ void kernel() {
  const double a = operands[threadIdx.x];
  const double least = fmin(a / -a, 0.1);
  printf("%08x\n", __double2loint(least));
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
