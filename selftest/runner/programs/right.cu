#include <tiebreak/test.h>

__device__ void tiebreak::cases() { CHECK(roundf, 0.5f) == 1.0f; }
