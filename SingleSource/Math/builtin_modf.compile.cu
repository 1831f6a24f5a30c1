// This needs only trunc, a subtraction and copysign. See builtin_lround.compile.cu.

__global__ void split(float *x, double *y) {
  x[0] = __builtin_modff(x[0], &x[1]);
  y[0] = __builtin_modf(y[0], &y[1]);
}
