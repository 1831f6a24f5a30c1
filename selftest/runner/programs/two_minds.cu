// Its cases depend on the compiler, so no one reference file serves all variants.

#include <tiebreak/test.h>

__device__ void tiebreak::cases() {
#ifdef __clang__
  CHECK(roundf, 0.75f) == 1.0f;
#else
  CHECK(roundf, 0.5f) == 1.0f;
#endif
}
