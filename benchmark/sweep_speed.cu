// Three ways through all 2^32 inputs of rintf, timed in one run. docs/performance.md has the
// method.
//   floor      rintf alone, with nothing checked
//   sweep      as the suite does it: the oracle and the digests on the GPU
//   copy-back  the results go to the host, where every core checks and digests them

#define TIEBREAK_OWN_MAIN
#include <tiebreak/sweep.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <thread>
#include <vector>

using namespace tiebreak;
using namespace tiebreak::sweep;

__device__ void tiebreak::sweeps() {
  exact(OP(float(float), rintf), Integral{Rounding::ties_to_even});
}

namespace {

constexpr unsigned inputs_per_thread = 4096;
constexpr unsigned chunk = 1U << 26; // results copied back at a time

__global__ void bare(unsigned *sink) {
  const unsigned first = (blockIdx.x * blockDim.x + threadIdx.x) * inputs_per_thread;
  unsigned sum = 0;
#pragma unroll 16
  for (unsigned i = 0; i < inputs_per_thread; ++i)
    sum += __float_as_uint(rintf(__uint_as_float(first + i)));
  if (sum == 1)
    *sink = sum;
}

__global__ void store(unsigned *results, unsigned first) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  results[i] = __float_as_uint(rintf(__uint_as_float(first + i)));
}

std::atomic<Bits> host_mismatches;
std::atomic<Bits> host_digest;

void check_on_host(const unsigned *results, unsigned first, unsigned count) {
  Bits mismatches = 0;
  Bits digest = 0;
  for (unsigned i = 0; i < count; ++i) {
    const Bits wanted = to_bits(std::rint(from_bits<float>({first + i}))).lane[0];
    const unsigned got = canonical(Format::f32, results[i]);
    mismatches += got != canonical(Format::f32, wanted) ? 1 : 0;
    digest = mix(digest, got);
  }
  host_mismatches += mismatches;
  host_digest += digest;
}

void copy_back(unsigned *on_device, unsigned *pinned, unsigned cores) {
  for (Bits first = 0; first < most_inputs; first += chunk) {
    store<<<chunk / block_size, block_size>>>(on_device, first);
    require_success(cudaMemcpy(pinned, on_device, chunk * sizeof *pinned, cudaMemcpyDeviceToHost),
                    "copying results back");
    std::vector<std::thread> threads;
    for (Bits core = 0; core < cores; ++core) {
      const Bits start = chunk * core / cores;
      threads.emplace_back(check_on_host, pinned + start, first + start,
                           chunk * (core + 1) / cores - start);
    }
    for (std::thread &thread : threads)
      thread.join();
  }
}

// By the host's clock, after one run to warm up.
template <class Work> double median_milliseconds(int repeats, const Work &work) {
  std::vector<double> times;
  for (int i = 0; i <= repeats; ++i) {
    const auto before = std::chrono::steady_clock::now();
    work();
    require_success(cudaGetLastError(), "launching");
    synchronize();
    const auto elapsed = std::chrono::steady_clock::now() - before;
    times.push_back(std::chrono::duration<double, std::milli>(elapsed).count());
  }
  std::sort(times.begin() + 1, times.end());
  return times[1 + repeats / 2];
}

} // namespace

int main(int count, char **arguments) {
  Program program(own_kernels());
  const Plan plan =
      make_plan(0, program.catalogue().sweeps[0].inputs, parse_options(count, arguments));
  // One whole sweep first, so that a fast wrong answer shows.
  program.run(plan, false);
  program.finish();

  unsigned *on_device = nullptr;
  unsigned *pinned = nullptr;
  require_success(cudaMalloc(&on_device, chunk * sizeof *on_device), "allocating");
  require_success(cudaMallocHost(&pinned, chunk * sizeof *pinned), "allocating");
  const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);

  const double floor_time = median_milliseconds(
      21, [&] { bare<<<most_inputs / inputs_per_thread / block_size, block_size>>>(on_device); });
  const double sweep_time =
      median_milliseconds(21, [&] { program.start(Step::check, plan, plan.threads); });
  const double host_time = median_milliseconds(3, [&] { copy_back(on_device, pinned, cores); });

  std::printf("floor     %8.2f ms\n", floor_time);
  std::printf("sweep     %8.2f ms\n", sweep_time);
  std::printf("copy-back %8.2f ms on %u threads, %.0f times the sweep, %llu mismatches\n",
              host_time, cores, host_time / sweep_time, host_mismatches.load());
  return host_mismatches == 0 ? 0 : 1;
}
