// ERROR: no_such_name
__global__ void kernel(float *x) { *x = no_such_name(*x); }
