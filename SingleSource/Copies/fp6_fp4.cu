// Copies keep every bit of the microscaling types, which came with CUDA 12.8. See routes.h.

#include "routes.h"

#include <tiebreak/fp8.h>

using namespace tiebreak;

// e8m0 has no sign and no zero, so the cases show its bytes: 255 is NaN, and 0 is 2^-127, which is
// subnormal as a float. It is packed because a lone integer operand would be converted, not copied.
#if TIEBREAK_CUDA_12_8
using Scales = __nv_fp8x2_e8m0;
template <> struct tiebreak::Type<Scales> : Holds<Format::u8, 2> {};
#else
using Scales = Absent<Format::u8, 2>;
#endif

__device__ void tiebreak::cases() {
  every_route<Minifloat<Format::e3m2>>();
  every_route<Minifloat<Format::e2m3, 4>>();
  every_route<Minifloat<Format::e2m1, 2>>();
  every_route<Scales>();
}
