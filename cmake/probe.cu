// Compiled once with each compiler and toolkit, to see whether the two work together.

extern "C" __global__ void probe(float *x) { *x = expf(*x); }

#ifndef __CUDACC_RTC__
int main() { probe<<<1, 1>>>(nullptr); }
#endif
