// Embeds NVRTC's output in a host program and registers it with the CUDA runtime, as the host code
// that nvcc and clang generate does. The assembler finds program.fatbin on its include path.
#pragma once

#include <fatbinary_section.h>

#include <cstdlib>
#include <initializer_list>

asm(".pushsection " FATBIN_DATA_SECTION_NAME ", \"a\"\n"
    ".balign 8\n"
    "tiebreak_fatbin: .incbin \"program.fatbin\"\n"
    ".popsection");

// NOLINTBEGIN(bugprone-reserved-identifier): the runtime's, declared only in nvcc's own headers.
extern "C" {
extern const unsigned long long tiebreak_fatbin[];
void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **module);
void __cudaUnregisterFatBinary(void **module);
void __cudaRegisterFunction(void **module, const char *host_handle, const char *device_function,
                            const char *device_name, int thread_limit, void *thread_index,
                            void *block_index, void *block_size, void *grid_size, int *warp_size);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tiebreak::nvrtc {

// Call it once, with the names of the extern "C" kernels. The runtime knows a kernel by a host
// address: afterwards, each name's own address stands for its kernel in cudaLaunchKernel().
static void register_kernels(std::initializer_list<const char *> names) {
  [[gnu::section(FATBIN_CONTROL_SECTION_NAME)]] static __fatBinC_Wrapper_t wrapper = {
      FATBINC_MAGIC, FATBINC_VERSION, tiebreak_fatbin, nullptr};
  static void **module = __cudaRegisterFatBinary(&wrapper);
  for (const char *name : names)
    __cudaRegisterFunction(module, name, name, name, -1, nullptr, nullptr, nullptr, nullptr,
                           nullptr);
  __cudaRegisterFatBinaryEnd(module);
  std::atexit([] { __cudaUnregisterFatBinary(module); });
}

} // namespace tiebreak::nvrtc
