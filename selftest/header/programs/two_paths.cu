// One multiplication, which is the only floating-point arithmetic in the program.

#include <tiebreak/test.h>

using namespace tiebreak;

__device__ void tiebreak::cases() { check(EXPR(float(float, float), a * b), 3, 5) == 15; }
