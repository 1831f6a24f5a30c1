// These have no LLVM intrinsic, and become calls of C's functions. See builtin_lround.compile.cu.

#define BOTH(name, ...)                                                                            \
  *single++ = __builtin_##name##f(__VA_ARGS__);                                                    \
  *twice++ = __builtin_##name(__VA_ARGS__)

__global__ void call_each(float *single, double *twice, float x, float y, int *n) {
  BOTH(fdim, x, y);
  BOTH(ilogb, x);
  BOTH(logb, x);
  BOTH(nextafter, x, y);
  BOTH(remainder, x, y);
  BOTH(remquo, x, y, n);
  BOTH(scalbln, x, *n);
  BOTH(scalbn, x, *n);
}
