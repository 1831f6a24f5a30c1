// These become LLVM intrinsics that the back end takes for instructions, though PTX has at most an
// approximate one. See builtin_lround.compile.cu.

#define BOTH(name, ...)                                                                            \
  *single++ = __builtin_##name##f(__VA_ARGS__);                                                    \
  *twice++ = __builtin_##name(__VA_ARGS__)

__global__ void call_each(float *single, double *twice, float x, float y, int *n) {
  BOTH(sin, x);
  BOTH(cos, x);
  BOTH(tanh, x);
  BOTH(pow, x, y);
  BOTH(powi, x, *n);
}
