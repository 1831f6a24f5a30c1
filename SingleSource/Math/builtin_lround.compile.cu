// clang accepts each function of <math.h> under the prefix __builtin_, in device code too, and
// libstdc++ and CCCL call them so. The back end must then expand it, since NVPTX has no libm. The
// builtin_*.compile.cu files hold those that fail, grouped by what would fix them.

__global__ void round_to_long(long long *result, float x, double y) {
  result[0] = __builtin_lroundf(x);
  result[1] = __builtin_lround(y);
  result[2] = __builtin_llroundf(x);
  result[3] = __builtin_llround(y);
}
