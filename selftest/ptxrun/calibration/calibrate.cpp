// Executes instruction forms on fixed operands, on a GPU or under tiebreak-ptxrun.
//
//   calibrate SAMPLES [--operands] < FORMS
//
// Each line of FORMS is a form's number in the kernel, its result's type and its operands' types.
// For each it writes SAMPLES results, or else their four operands each, as 64-bit words.

#include "operands.h"

#include <cstdlib>
#include <cuda_runtime_api.h>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>

// The kernel of kernel.py, as packed by fatbinary.
extern const void *const packed_kernel;

// NOLINTBEGIN(bugprone-reserved-identifier): the CUDA runtime's own names.
extern "C" void **__cudaRegisterFatBinary(const void *);
extern "C" void __cudaRegisterFatBinaryEnd(void **);
extern "C" void __cudaRegisterFunction(void **, const void *, const char *, const char *, int,
                                       void *, void *, void *, void *, void *);
// NOLINTEND(bugprone-reserved-identifier)

namespace {

constexpr int block_size = 128;
const char kernel[] = "execute";

struct Sample {
  Bits operands[Operands::most];
};

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    std::cerr << "calibrate: " << cudaGetErrorString(error) << '\n';
    std::exit(2);
  }
}

void register_kernel() {
  void **image = __cudaRegisterFatBinary(packed_kernel);
  __cudaRegisterFunction(image, kernel, kernel, kernel, -1, nullptr, nullptr, nullptr, nullptr,
                         nullptr);
  __cudaRegisterFatBinaryEnd(image);
}

/// Forms with the same types share their operands.
const std::vector<Sample> &samples_for(const std::string &types, int count) {
  static std::map<std::string, std::vector<Sample>> known;
  std::vector<Sample> &samples = known[types];
  if (samples.empty()) {
    std::istringstream words(types);
    std::string result;
    words >> result;
    Operands operands(result, {std::istream_iterator<std::string>(words), {}});
    samples.resize(count);
    for (Sample &sample : samples)
      operands.next(sample.operands);
  }
  return samples;
}

std::vector<Bits> execute(int form, const std::vector<Sample> &samples) {
  const std::size_t count = samples.size();
  static void *inputs, *outputs;
  if (!inputs) {
    check(cudaMalloc(&inputs, count * sizeof(Sample)));
    check(cudaMalloc(&outputs, count * sizeof(Bits)));
  }
  check(cudaMemcpy(inputs, samples.data(), count * sizeof(Sample), cudaMemcpyHostToDevice));
  void *arguments[] = {&form, static_cast<void *>(&inputs), static_cast<void *>(&outputs)};
  check(cudaLaunchKernel(kernel, count / block_size, block_size, arguments, 0, nullptr));
  std::vector<Bits> results(count);
  check(cudaMemcpy(results.data(), outputs, count * sizeof(Bits), cudaMemcpyDeviceToHost));
  return results;
}

template <class T> void write(const std::vector<T> &values) {
  std::cout.write(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T));
}

} // namespace

int main(int argc, char **argv) {
  const int count = argc > 1 ? std::stoi(argv[1]) : 0;
  if (count <= 0 || count % block_size != 0) {
    std::cerr << "calibrate: the number of samples must be a multiple of " << block_size << '\n';
    return 2;
  }
  register_kernel();
  std::string types;
  for (int form; std::getline(std::cin >> form, types);) {
    if (argc > 2)
      write(samples_for(types, count));
    else
      write(execute(form, samples_for(types, count)));
  }
}
