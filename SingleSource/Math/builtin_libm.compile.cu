// LLVM has no intrinsic for these, so they become calls of the C functions, which libdevice has
// under other names. See builtin_lround.compile.cu.

#define BOTH(name, ...)                                                                            \
  *single++ = __builtin_##name##f(__VA_ARGS__);                                                    \
  *twice++ = __builtin_##name(__VA_ARGS__)

__global__ void call_each(float *single, double *twice, float x, float y, int *n) {
  BOTH(acosh, x);
  BOTH(asinh, x);
  BOTH(atanh, x);
  BOTH(cbrt, x);
  BOTH(erf, x);
  BOTH(erfc, x);
  BOTH(expm1, x);
  BOTH(ilogb, x);
  BOTH(lgamma, x);
  BOTH(log1p, x);
  BOTH(logb, x);
  BOTH(tgamma, x);
  BOTH(fdim, x, y);
  BOTH(hypot, x, y);
  BOTH(nextafter, x, y);
  BOTH(remainder, x, y);
  BOTH(scalbln, x, *n);
  BOTH(scalbn, x, *n);
  BOTH(remquo, x, y, n);
}
