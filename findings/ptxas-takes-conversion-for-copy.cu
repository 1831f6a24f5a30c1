#include <cstdio>
#include <cuda_fp16.h>

__global__ void kernel(__half *x, unsigned short *converted) {
  x += threadIdx.x;
  const short truth = x[0] < x[1];
  *converted = static_cast<unsigned short>(__short_as_half(truth));
  x[2] = x[2] / x[3];
}

int main() {
  __half *x;
  unsigned short *converted;
  cudaMallocManaged(&x, 4 * sizeof *x);
  cudaMallocManaged(&converted, sizeof *converted);
  for (int i = 0; i < 4; ++i)
    x[i] = i + 1;
  kernel<<<1, 1>>>(x, converted);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%d\n", *converted);
  return status;
}
