// Code that reads one word of a double still needs all of the operation that made it. ptxas builds
// fmin and fmax from a comparison and a choice for each word, and removes what is not used.

#include <tiebreak/test.h>

using namespace tiebreak;

static __device__ double for_each_thread[2][2];

// ptxas treats a value apart if it can prove that all threads have the same, as it can of the
// harness's operands. It removes the unused word only when it has a division to simplify.
__device__ TIEBREAK_OUTLINE int low_word_of_least(const double *operands) {
  const double a = operands[0];
  return __double2loint(fmin(a / -a, operands[1]));
}

__device__ int low_word_beside_minus_one(double a, double b) {
  double *operands = for_each_thread[threadIdx.x % 2];
  operands[0] = a;
  operands[1] = b;
  return low_word_of_least(operands);
}

__device__ Value low_word(Value x) { return {Format::i32, x.bits & 0xffffffff}; }

__device__ void tiebreak::cases() {
  grid(EXPR(int(double, double), low_word_beside_minus_one(a, b)),
       MODEL(low_word(model::minimum_number(model::divide(a, model::negate(a)), b))), scattered,
       scattered);
}
