// The mode that a program is built in. The build defines TIEBREAK_MODE_*; by hand, pass the macro
// beside the flag.
#pragma once

#include "base.h"

namespace tiebreak::mode {

inline constexpr bool clang = TIEBREAK_CLANG != 0;

#ifdef TIEBREAK_MODE_FAST_MATH
inline constexpr bool fast_math = true;
#else
inline constexpr bool fast_math = false;
#endif

#ifdef TIEBREAK_MODE_NO_FMA
inline constexpr bool no_fma = true;
#else
inline constexpr bool no_fma = false;
#endif

// NVIDIA's --use_fast_math implies -ftz=true; clang's -ffast-math does not flush.
#ifdef TIEBREAK_MODE_FTZ
inline constexpr bool ftz = true;
#else
inline constexpr bool ftz = fast_math && !clang;
#endif

// clang's -ffast-math assumes that there are no NaNs or infinities, and ignores the sign of zero.
inline constexpr bool finite_only = fast_math && clang;

} // namespace tiebreak::mode
