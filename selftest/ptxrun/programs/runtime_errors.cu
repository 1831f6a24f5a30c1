// Prints what the runtime answers to bad calls and failing kernels. The argument picks the failure.

#include <cassert>
#include <cstdio>
#include <cstring>

#define SHOW(call) show(#call, call)

void show(const char *call, cudaError_t error) {
  std::printf("%s: %d %s, %s\n", call, error, cudaGetErrorName(error), cudaGetErrorString(error));
}

__device__ int table[4];

__global__ void idle() {}

__global__ void fail(bool traps) {
  if (threadIdx.x == 0)
    printf("before the failure\n");
  if (traps)
    __trap();
  assert(threadIdx.x < 2);
}

void make_bad_calls() {
  int host[8] = {};
  void *device = nullptr;
  SHOW(cudaMalloc(&device, size_t{1} << 60));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&device, 16));
  SHOW(cudaMemcpy(device, host, 32, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, host, 16, cudaMemcpyKind(7)));
  SHOW(cudaMemset(host, 0, 4));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaFree(nullptr));
  SHOW(cudaMemcpyToSymbol(table, host, 16, 4));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaSetDevice(99));
  SHOW(cudaLaunchKernel(static_cast<void *>(host), 1, 1, nullptr, 0, nullptr));
  SHOW(cudaLaunchKernel(idle, 1, 1025, nullptr, 0, nullptr));
  SHOW(cudaLaunchKernel(idle, 0, 1, nullptr, 0, nullptr));
  SHOW(cudaLaunchKernel(idle, 1, 1, nullptr, 1 << 20, nullptr));
  SHOW(cudaDeviceSynchronize());
}

int main(int, char **argv) {
  if (std::strcmp(argv[1], "calls") == 0) {
    make_bad_calls();
    return 0;
  }
  void *device = nullptr;
  fail<<<1, 4>>>(std::strcmp(argv[1], "trap") == 0);
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&device, 16));
  SHOW(cudaDeviceReset());
  SHOW(cudaMalloc(&device, 16));
}
