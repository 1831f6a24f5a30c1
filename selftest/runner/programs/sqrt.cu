// clang's sqrtf is an approximate instruction, and NVIDIA's is an exact one.

#include <tiebreak/test.h>

__device__ void tiebreak::cases() {
  CHECK(roundf, 0.5f) == 1.0f;
  CHECK(sqrtf, 2.0f) == 0x1.6a09e6p+0f;
}
