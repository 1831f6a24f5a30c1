// CUDA's 8-bit types, and the 6-bit and 4-bit ones that came with CUDA 12.8.
#pragma once

#include "half.h"

#include <cuda_fp8.h>

#if TIEBREAK_CUDA_12_8
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#endif

namespace tiebreak {

// Minifloat<Format::e4m3, 2> is __nv_fp8x2_e4m3, and Absent where the toolkit has no such type.
template <Format element, int count> struct MinifloatType {
  using Is = Absent<element, count>;
};
template <Format element, int count = 1>
using Minifloat = typename MinifloatType<element, count>::Is;

#define TIEBREAK_MINIFLOAT(type, element, count)                                                   \
  template <> struct Type<type> : Holds<Format::element, count> {};                                \
  template <> struct MinifloatType<Format::element, count> {                                       \
    using Is = type;                                                                               \
  };
#define TIEBREAK_MINIFLOATS(size, element)                                                         \
  TIEBREAK_MINIFLOAT(__nv_##size##_##element, element, 1)                                          \
  TIEBREAK_MINIFLOAT(__nv_##size##x2_##element, element, 2)                                        \
  TIEBREAK_MINIFLOAT(__nv_##size##x4_##element, element, 4)

TIEBREAK_MINIFLOATS(fp8, e5m2)
TIEBREAK_MINIFLOATS(fp8, e4m3)
#if TIEBREAK_CUDA_12_8
TIEBREAK_MINIFLOATS(fp6, e3m2)
TIEBREAK_MINIFLOATS(fp6, e2m3)
TIEBREAK_MINIFLOATS(fp4, e2m1)
#endif

#undef TIEBREAK_MINIFLOATS
#undef TIEBREAK_MINIFLOAT

} // namespace tiebreak
