// An ordinary program that uses what numeric tests need of the language and the runtime.
// Its output is the same on a GPU, whatever the compiler and its flags.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#define CHECK(call) ((call) == cudaSuccess ? void() : (std::puts(#call), std::exit(1)))

struct Record {
  char tag;
  double weight;
  short counts[3];
};

struct __attribute__((packed)) Packed {
  char tag;
  const int *pointer;
};

__device__ int primes[6] = {2, 3, 5};
__device__ const int *second_prime = &primes[1];
__device__ Packed packed = {'p', primes + 2};
__device__ const char *names[] = {"zero", "one"};
__constant__ float scales[2] = {1.5f, -0.25f};
__device__ unsigned from_host, to_host;

__device__ __noinline__ Record doubled(Record record, signed char index) {
  record.counts[index] *= 2;
  return record;
}

__device__ __noinline__ Record negated(Record record, signed char index) {
  record.counts[index] = -record.counts[index];
  record.weight = -record.weight;
  return record;
}

__device__ Record (*changes[])(Record, signed char) = {doubled, negated};

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ __noinline__ void increment(int *anywhere) { ++*anywhere; }

__device__ __noinline__ int choose(int key) {
  switch (key) {
  case 0:
    return primes[0];
  case 1:
    return fibonacci(7);
  case 2:
    return -4;
  case 3:
    return primes[2] * 3;
  case 4:
    return fibonacci(4) << 4;
  case 5:
    return 77;
  default:
    return 0;
  }
}

__global__ void language(int one, Record record) {
  for (int index = 0; index <= one; ++index)
    record = changes[index](record, index + one);
  printf("record %c %g %d %d %d\n", record.tag, record.weight, record.counts[0], record.counts[1],
         record.counts[2]);
  printf("globals %d %d %c%d %s %g\n", primes[one + 3], *second_prime, packed.tag, *packed.pointer,
         names[one], scales[one]);
  printf("calls %d %d %d %d\n", fibonacci(15 * one), choose(one), choose(4 * one), choose(9 * one));

  __shared__ int shared;
  extern __shared__ int dynamic[];
  int local[3] = {10, 20, 30};
  shared = 40;
  dynamic[one] = 50;
  int *heap = static_cast<int *>(malloc(sizeof(int)));
  *heap = 60;
  int *places[] = {&local[one], &shared, &dynamic[one], heap, &primes[5]};
  for (int *place : places)
    increment(place);
  printf("spaces %d %d %d %d %d\n", local[1], shared, dynamic[1], *heap, primes[5]);
  free(heap);

  const unsigned __int128 wide =
      (unsigned __int128)(0xfedcba9876543210 * one) * 0xf123456789abcdef + (~0ull >> (one - 1));
  const unsigned __int128 quotient = wide / (1000002 + one);
  printf("wide %llx %llx %llx %llx\n", (unsigned long long)(wide >> 64), (unsigned long long)wide,
         (unsigned long long)(quotient >> 64), (unsigned long long)quotient);
  const int count = printf("format [%*d] [%-5s] [%#llx] [%+.2e] [%a] [%hd] [%05u] %%\n", 4, one,
                           "ab", 1ull << 40, 1234.5, 0.75, 65535, 42u);
  printf("count %d\n", count);
  to_host = from_host + 1;
}

__global__ void small_floats(float third) {
  const __half half = __float2half(third);
  const __half2 pair = __hfma2(__half2half2(half), __floats2half2_rn(3, -6), __float2half2_rn(1));
  const __nv_bfloat16 brain = __float2bfloat16(third);
  printf("half %x %x %x %x %d\n", __half_as_ushort(half), __half_as_ushort(__low2half(pair)),
         __half_as_ushort(__high2half(pair)), __half_as_ushort(hrint(__high2half(pair))),
         __hlt(half, __low2half(pair)));
  printf("bf16 %x %x %d\n", __bfloat16_as_ushort(brain), __bfloat16_as_ushort(__hmul(brain, brain)),
         __hisnan(brain));
  printf("fp8 %x %x %g\n", __nv_fp8_e4m3(third).__x, __nv_fp8_e5m2(third * 1e9f).__x,
         float(__nv_fp8_e4m3(third)));
}

struct Totals {
  unsigned long long sum;
  int lowest, winners;
  float halves;
};

__global__ void gather(Totals *totals) {
  const int block = blockIdx.y * gridDim.x + blockIdx.x;
  const int thread = (block * blockDim.z + threadIdx.z) * blockDim.x + threadIdx.x;
  atomicAdd(&totals->sum, thread);
  atomicMin(&totals->lowest, -thread);
  atomicCAS(&totals->winners, 0, 1);
  atomicAdd(&totals->halves, 0.5f);
}

int main() {
  CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 16384));
  cudaEvent_t start, end;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&end));
  CHECK(cudaEventRecord(start));

  unsigned number = 41;
  CHECK(cudaMemcpyToSymbol(from_host, &number, sizeof number));
  language<<<1, 1, 2 * sizeof(int)>>>(1, Record{'r', 2.5, {1, 2, 3}});
  CHECK(cudaMemcpyFromSymbol(&number, to_host, sizeof number));
  std::printf("symbol %u\n", number);

  float third = 1.0f / 3;
  void *arguments[] = {&third};
  CHECK(cudaLaunchKernel(reinterpret_cast<void *>(small_floats), 1, 1, arguments, 0, nullptr));

  Totals *totals;
  CHECK(cudaMallocManaged(&totals, sizeof *totals));
  CHECK(cudaMemset(totals, 0, sizeof *totals));
  gather<<<dim3(3, 2), dim3(5, 1, 4)>>>(totals);
  CHECK(cudaEventRecord(end));
  CHECK(cudaDeviceSynchronize());
  std::printf("atomics %llu %d %d %g\n", totals->sum, totals->lowest, totals->winners,
              totals->halves);
  CHECK(cudaFree(totals));

  float milliseconds = -1;
  CHECK(cudaEventElapsedTime(&milliseconds, start, end));
  cudaDeviceProp device;
  int major = 0;
  CHECK(cudaGetDeviceProperties(&device, 0));
  CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  std::printf("device %d %d.%d %d %d %d %d\n", major, device.major, device.minor, device.warpSize,
              device.maxGridSize[2], device.multiProcessorCount > 0, milliseconds >= 0);
}
