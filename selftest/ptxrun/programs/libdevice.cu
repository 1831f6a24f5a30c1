// Calls every function of the math library, on operands from subnormal to huge, and prints a
// digest of the results of each. Those listed as exact may use approximate instructions inside.

#include <cstdio>
#include <cstring>

using Bits = unsigned long long;

constexpr int samples = 2048;

__device__ Bits mix(Bits x) {
  x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
  return x ^ x >> 29;
}

/// Any bits, a number of moderate size, or a small integer, by turns.
__device__ void make(Bits seed, float &x) {
  const unsigned bits = mix(mix(seed));
  x = seed % 3 == 0   ? __uint_as_float(bits)
      : seed % 3 == 1 ? __uint_as_float((bits & 0x87ffffff) + (120u << 23))
                      : int(bits % 41) - 20;
}

__device__ void make(Bits seed, double &x) {
  const Bits bits = mix(mix(seed));
  x = seed % 3 == 0   ? __longlong_as_double(bits)
      : seed % 3 == 1 ? __longlong_as_double((bits & 0x80ffffffffffffff) + (1016ull << 52))
                      : int(bits % 41) - 20;
}

template <class T> __device__ Bits bits_of(T value) {
  Bits bits = 0;
  memcpy(&bits, &value, sizeof value);
  return isnan(double(value)) ? 1 : bits;
}

#define RUN(kind, expression)                                                                      \
  {                                                                                                \
    Bits digest = 0;                                                                               \
    _Pragma("unroll 1") for (int sample = 0; sample < samples; ++sample) {                         \
      make(sample + 1, x);                                                                         \
      make(sample / 3 + 0x100000ull * (sample % 3) * 3, y);                                        \
      digest = mix(digest + bits_of(expression) + 1);                                              \
    }                                                                                              \
    printf(kind " f%d %s %016llx\n", int(8 * sizeof x), #expression, digest);                      \
  }
#define EXACT(expression) RUN("exact", expression)
#define BOUNDED(expression) RUN("bounded", expression)

template <class T> __global__ void call_all() {
  T x, y;
  int n;
  // clang-format off
  EXACT(x / y) EXACT(fmod(x, y)) EXACT(remainder(x, y)) EXACT(remquo(x, y, &n)) EXACT(fdim(x, y))
  EXACT(nextafter(x, y)) EXACT(fma(x, y, x)) EXACT(round(x)) EXACT(rint(x)) EXACT(logb(x))
  EXACT(ilogb(x)) EXACT(frexp(x, &n)) EXACT(modf(x, &y)) EXACT(ldexp(x, sample % 400 - 200))
  EXACT(fmin(x, y))
  BOUNDED(sqrt(x)) BOUNDED(rsqrt(x)) BOUNDED(cbrt(x)) BOUNDED(rcbrt(x)) BOUNDED(hypot(x, y))
  BOUNDED(atan2(x, y)) BOUNDED(pow(x, y)) BOUNDED(exp(x)) BOUNDED(exp2(x)) BOUNDED(exp10(x))
  BOUNDED(expm1(x)) BOUNDED(log(x)) BOUNDED(log2(x)) BOUNDED(log10(x)) BOUNDED(log1p(x))
  BOUNDED(sin(x)) BOUNDED(cos(x)) BOUNDED(tan(x)) BOUNDED(sinpi(x)) BOUNDED(cospi(x))
  BOUNDED(asin(x)) BOUNDED(acos(x)) BOUNDED(atan(x)) BOUNDED(sinh(x)) BOUNDED(cosh(x))
  BOUNDED(tanh(x)) BOUNDED(asinh(x)) BOUNDED(acosh(x)) BOUNDED(atanh(x)) BOUNDED(erf(x))
  BOUNDED(erfc(x)) BOUNDED(erfinv(x)) BOUNDED(erfcinv(x)) BOUNDED(erfcx(x)) BOUNDED(normcdf(x))
  BOUNDED(normcdfinv(x)) BOUNDED(tgamma(x)) BOUNDED(lgamma(x)) BOUNDED(j0(x)) BOUNDED(j1(x))
  BOUNDED(jn(3, x)) BOUNDED(y0(x)) BOUNDED(y1(x)) BOUNDED(yn(3, x)) BOUNDED(cyl_bessel_i0(x))
  BOUNDED(cyl_bessel_i1(x))
  // clang-format on
}

/// nvcc divides 128-bit integers with the help of rcp.approx.
__global__ void divide_wide_integers() {
  Bits digest = 0;
  for (Bits sample = 1; sample <= 16ull * samples; ++sample) {
    const unsigned __int128 any = (unsigned __int128)mix(mix(sample)) << 64 | mix(sample);
    const unsigned __int128 top = (unsigned __int128)1 << 127;
    const unsigned __int128 divisors[] = {any | top, top, ~top | top, any >> 26 | top,
                                          ~(any >> 26)};
    const unsigned __int128 quotient = any * any / (divisors[sample % 5] >> sample % 128);
    digest = mix(digest + Bits(quotient) + mix(quotient >> 64));
  }
  printf("exact u128 x / y %016llx\n", digest);
}

int main() {
  divide_wide_integers<<<1, 1>>>();
  call_all<float><<<1, 1>>>();
  call_all<double><<<1, 1>>>();
  return cudaDeviceSynchronize();
}
