template <class T> using Pair = T __attribute__((ext_vector_type(2)));

__global__ void kernel(Pair<short> *mask, const Pair<int> *numbers) {
  const Pair<double> wide = __builtin_convertvector(*numbers, Pair<double>);
  *mask = __builtin_convertvector(wide != 0, Pair<short>);
}
