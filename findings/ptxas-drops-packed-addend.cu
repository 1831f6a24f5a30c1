#include <cstdio>

template <class T> using Two = T __attribute__((ext_vector_type(2)));

__device__ Two<short> pair = {0, 131};
__device__ Two<float> result;

__global__ void kernel() {
  Two<float> centred = __builtin_convertvector(pair - short{128}, Two<float>);
  centred.x = 0;
  result = centred;
  printf("%g\n", centred.y);
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
