// A code generator once printed a float constant as its digits followed by `f`, which for
// infinity is `inff`. No header declares that name, and the mistake must stay a compile error.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math_constants.h>

// ERROR: \binff\b.*undefined|undeclared.*\binff\b
__global__ void store_infinity(__nv_bfloat16 *bf16, __half *half, float *single) {
  *bf16 = __float2bfloat16_rn(inff);
  *half = __float2half_rn(inff);
  *single = -inff;
}
