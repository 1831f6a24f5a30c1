// Including cuda_fp16.h or cuda_bf16.h gives the type's named constants (CUDA Math API, half and
// bfloat16 arithmetic constants). bf16_constants.cu checks their values where they exist.

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void store_infinity(__half *half, __nv_bfloat16 *bf16) {
  *half = CUDART_INF_FP16;
  *bf16 = CUDART_INF_BF16;
}
