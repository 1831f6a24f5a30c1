// Each of these is one cvt.rni instruction. See builtin_lround.compile.cu.

__global__ void round_to_long(long long *result, float x, double y) {
  result[0] = __builtin_lrintf(x);
  result[1] = __builtin_lrint(y);
  result[2] = __builtin_llrintf(x);
  result[3] = __builtin_llrint(y);
}
