// nan and nanf are device functions (CUDA Math API). They have a file of their own because a
// compiler declares them and defines them nowhere.

__global__ void store_nan(float *single, double *twice) {
  *single = nanf("");
  *twice = nan("");
}
