// Warp operations are beyond the executor.

#include <tiebreak/test.h>

__device__ void tiebreak::cases() { CHECK(roundf, __shfl_sync(1, 0.5f, 0)) == 1.0f; }
