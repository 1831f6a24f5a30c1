// Prints the two words that its kernel leaves. Tests give it other kernels with --ptx.

#include <cstdio>

extern "C" __global__ void probe(unsigned long long *out) { out[0] = 0x600d; }

int main() {
  unsigned long long *device, host[2];
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  probe<<<1, 1>>>(device);
  const cudaError_t error = cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  if (error == cudaSuccess)
    std::printf("%llx %llx\n", host[0], host[1]);
  return error != cudaSuccess;
}
