// Only ptxas notices this.
// ERROR: Unresolved extern function
__device__ float undefined(float);
__global__ void kernel(float *x) { *x = undefined(*x); }
