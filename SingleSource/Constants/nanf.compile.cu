// A code generator once printed a float constant as its digits followed by `f`, which for NaN is
// `nanf`. That names a function, which must not convert to a number: through bool it would be 1.

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// ERROR(^nv): float \(\*\)\(const char \*\).*incompatible with parameter of type "float"
// ERROR(^clang): no matching function for call to '__float2bfloat16_rn'
// ERROR(^clang): no matching function for call to '__float2half_rn'
__global__ void store_nan(__nv_bfloat16 *bf16, __half *half) {
  *bf16 = __float2bfloat16_rn(nanf);
  *half = __float2half_rn(nanf);
}
