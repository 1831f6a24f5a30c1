// A comparison of vectors gives a mask, which may be converted to lanes of another width (Clang
// Language Extensions, vectors). An optimiser may compare the integers in place of their doubles.

template <class T> using Pair = T __attribute__((ext_vector_type(2)));

__global__ void compare(Pair<short> *mask, const Pair<int> *numbers) {
  const Pair<double> wide = __builtin_convertvector(*numbers, Pair<double>);
  *mask = __builtin_convertvector(wide != 0, Pair<short>);
}
