#include <cstdio>
#include <cuda_fp16.h>

__global__ void kernel(__half2 *z) {
  const __half2 a = z[0];
  z[0] = __hfma2({a.x, -a.y}, {a.x, -a.y}, z[1]);
}

int main() {
  __half2 z[] = {{2, 3}, {1, 1}};
  __half2 *on_device;
  cudaMalloc(&on_device, sizeof z);
  cudaMemcpy(on_device, z, sizeof z, cudaMemcpyHostToDevice);
  kernel<<<1, 1>>>(on_device);
  cudaMemcpy(z, on_device, sizeof z, cudaMemcpyDeviceToHost);
  printf("%g\n", __high2float(z[0]));
  return cudaDeviceSynchronize();
}
