// PTX has no .ftz on bf16 arithmetic, so a compiler that flushes must leave it off there.

__global__ void compute(const __bf16 *x, __bf16 *result) {
  result[0] = x[0] + x[1];
  result[1] = x[0] - x[1];
  result[2] = x[0] * x[1];
  result[3] = x[0] / x[1];
  result[4] = -x[0];
  result[5] = __builtin_elementwise_fma(x[0], x[1], x[2]);
  result[6] = __builtin_elementwise_min(x[0], x[1]);
}
