// This needs only a multiplication by 1. See builtin_lround.compile.cu.

__global__ void canonicalize(float *x, double *y) {
  *x = __builtin_canonicalizef(*x);
  *y = __builtin_canonicalize(*y);
}
