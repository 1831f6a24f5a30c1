// A device assert that NDEBUG does not remove: it calls what the assert macro would.
#pragma once

#include "../base.h"

// clang and NVRTC declare this themselves.
#if TIEBREAK_HOST_LIBRARY && !TIEBREAK_CLANG
extern "C" __device__ void __assertfail(const char *message, const char *file, unsigned line,
                                        const char *function, size_t character_size);
#endif

namespace tiebreak::detail {

__device__ inline void final_assert(bool every_case_matched) {
  if (!every_case_matched)
    __assertfail("every_case_matched", __FILE__, __LINE__, __func__, sizeof(char));
}

} // namespace tiebreak::detail
