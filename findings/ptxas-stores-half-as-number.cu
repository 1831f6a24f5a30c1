#include <cstdio>
#include <cuda_fp16.h>

__device__ unsigned char byte;

__global__ void store(float x) { byte = __half_as_ushort(__float2half(x)) & 0xff; }
__global__ void print() { printf("%d\n", byte); }

int main() {
  store<<<1, 1>>>(0x1.014p0f); // the half 0x3c05
  print<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
