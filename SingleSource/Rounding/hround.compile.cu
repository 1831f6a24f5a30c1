// half and bf16 have hrint, hceil, hfloor and htrunc, but no hround. A code generator once
// emitted it; were it ever to resolve, to hrint say, ties would silently go the wrong way.

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// ERROR: \bhround\b.*undefined|undeclared.*\bhround\b
__global__ void round_scalars(__half *half, __nv_bfloat16 *bf16) {
  *half = hround(*half);
  *bf16 = hround(*bf16);
}

// ERROR: \bh2round\b.*undefined|undeclared.*\bh2round\b
__global__ void round_pairs(__half2 *half, __nv_bfloat162 *bf16) {
  *half = h2round(*half);
  *bf16 = h2round(*bf16);
}
