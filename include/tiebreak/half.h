// CUDA's 16-bit types. Apart from test.h because their headers are slow to compile.
#pragma once

#include "types.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#if TIEBREAK_CUDA_VERSION >= 12080
#define TIEBREAK_CUDA_12_8 1
#else
#define TIEBREAK_CUDA_12_8 0
#endif

namespace tiebreak {

template <> struct Type<__half> : Holds<Format::f16> {};
template <> struct Type<__half2> : Holds<Format::f16, 2> {};
template <> struct Type<__nv_bfloat16> : Holds<Format::bf16> {};
template <> struct Type<__nv_bfloat162> : Holds<Format::bf16, 2> {};

} // namespace tiebreak
