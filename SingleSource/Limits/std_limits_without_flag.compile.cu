// std::numeric_limits' members are constexpr functions with no __device__ on them. clang takes
// those as callable on the device ("Compiling CUDA with clang"); nvcc does so only with
// --expt-relaxed-constexpr (CUDA Programming Guide, constexpr functions); NVRTC has no <limits>.

// ERROR(^nvrtc): (cannot|could not) open source file "limits"
#include <limits>

// ERROR(^nvcc): calling a constexpr __host__ function\("infinity"\).*--expt-relaxed-constexpr
__global__ void store_infinity(float *result) { *result = std::numeric_limits<float>::infinity(); }
