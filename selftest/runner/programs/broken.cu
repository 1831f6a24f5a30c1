#include <tiebreak/test.h>

__device__ void tiebreak::cases() { CHECK(roundf, no_such_name) == 1.0f; }
