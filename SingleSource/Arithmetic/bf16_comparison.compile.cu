// PTX has no .ftz on a bf16 comparison, so a compiler that flushes must leave it off there.

__global__ void compare(const __bf16 *x, bool *holds) {
  holds[0] = x[0] < x[1];
  holds[1] = x[2] == x[3];
  holds[2] = x[4] != x[5];
}
