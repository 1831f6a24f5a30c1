// A load for timing the executor: multiplication in software, like the suite's integer model, or
// with any argument, fma instructions. Divide the report's count of instructions by the CPU time.

#include <cstdio>

using Bits = unsigned long long;

struct Number {
  Bits significand;
  int exponent;
};

__device__ __noinline__ Number multiply(Number a, Number b) {
  const Bits high = __umul64hi(a.significand, b.significand), low = a.significand * b.significand;
  const int shift = __clzll(high);
  Bits significand = high << shift | (shift ? low >> (64 - shift) : 0);
  const Bits dropped = (significand & 0x7ff) | (low << shift != 0);
  significand &= ~Bits{0x7ff};
  if (dropped > 0x400 || (dropped == 0x400 && (significand & 0x800) != 0))
    significand += 0x800;
  return {significand | Bits{1} << 63, (a.exponent + b.exponent - shift) % 1024};
}

__global__ void integers(int rounds) {
  Number x{0xb504f333f9de6000, 0};
  for (int round = 0; round < rounds; ++round)
    x = multiply(x, {0xc90fdaa22168c000 + round * 0x800ull, 1});
  printf("%llx %d\n", x.significand, x.exponent);
}

__global__ void floats(int rounds) {
  float x = 1;
  for (int round = 0; round < rounds; ++round)
    x = fmaf(x, -0.999f, 0.7f);
  printf("%a\n", x);
}

int main(int argc, char **) {
  (argc > 1 ? floats : integers)<<<1, 1>>>(5'000'000);
  return cudaDeviceSynchronize();
}
