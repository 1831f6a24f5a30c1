// These become LLVM intrinsics that the back end leaves to a library. See
// builtin_lround.compile.cu.

#define BOTH(name, ...)                                                                            \
  *single++ = __builtin_##name##f(__VA_ARGS__);                                                    \
  *twice++ = __builtin_##name(__VA_ARGS__)

__global__ void call_each(float *single, double *twice, float x, float y) {
  BOTH(acos, x);
  BOTH(asin, x);
  BOTH(atan, x);
  BOTH(cosh, x);
  BOTH(exp, x);
  BOTH(exp10, x);
  BOTH(exp2, x);
  BOTH(log, x);
  BOTH(log10, x);
  BOTH(log2, x);
  BOTH(sinh, x);
  BOTH(tan, x);
  BOTH(atan2, x, y);
}
