// The host side of a sweep program, shared by nvcc, clang and NVRTC. It knows of no operation.
#pragma once

#include "../launch.h"
#include "options.h"

namespace tiebreak::sweep {

struct Kernels {
  const void *sweeps;
  const void *final_assert;
};

inline void synchronize() {
  require_success(cudaDeviceSynchronize(), "running a sweep");
  std::fflush(stdout);
}

// The device's time for the kernels that `work` starts.
template <class Work> float milliseconds(const Work &work) {
  cudaEvent_t before = nullptr;
  cudaEvent_t after = nullptr;
  require_success(cudaEventCreate(&before), "timing");
  require_success(cudaEventCreate(&after), "timing");
  require_success(cudaEventRecord(before, nullptr), "timing");
  work();
  require_success(cudaEventRecord(after, nullptr), "timing");
  synchronize();
  float elapsed = 0;
  require_success(cudaEventElapsedTime(&elapsed, before, after), "timing");
  require_success(cudaEventDestroy(before), "timing");
  require_success(cudaEventDestroy(after), "timing");
  return elapsed;
}

inline void print_point(const char *keyword, const Points &points, const Point &point) {
  const Bits operands[] = {point.operands.a, point.operands.b, point.operands.c};
  std::printf("# note %s", keyword);
  for (unsigned i = 0; i < points.arity; ++i)
    std::printf("%c0x%llx", i == 0 ? ' ' : ',', operands[i]);
  std::printf(" got 0x%llx", point.got);
  if (point.judged && points.have_errors)
    std::printf(" error %.6g", point.error);
  std::printf("%s\n", !point.judged ? " unjudged" : point.wrong ? " wrong" : "");
}

inline void print_points(const Points &points) {
  if (points.worst.judged)
    print_point("worst", points, points.worst);
  for (const Point &point : points.mismatches) {
    if (point.judged && points.have_errors)
      print_point("point", points, point);
  }
  for (unsigned i = 0; i < points.sample_size; ++i)
    print_point("point", points, points.sample[i]);
}

class Program {
public:
  explicit Program(Kernels own) : kernels(own) {
    start_output();
    require_success(cudaMalloc(reinterpret_cast<void **>(&on_device), sizeof mailbox),
                    "allocating");
    start(Step::list, {}, 1);
    fetch(&Mailbox::catalogue);
  }

  const Catalogue &catalogue() const { return mailbox.catalogue; }

  void start(Step step, const Plan &plan, unsigned threads) const {
    Request request = {step, plan, on_device};
    void *arguments[] = {&request};
    const auto block = static_cast<unsigned>(least(threads, block_size));
    require_success(cudaLaunchKernel(kernels.sweeps, threads / block, block, arguments, 0, nullptr),
                    "launching a sweep");
  }

  // Checks the inputs, and prints what it found.
  void run(const Plan &plan, bool timed) {
    const float elapsed = milliseconds([&] { start(Step::check, plan, plan.threads); });
    start(Step::replay, plan, least(plan.threads, block_size));
    start(Step::report, plan, 1);
    fetch(&Mailbox::points);
    print_points(mailbox.points);
    if (timed)
      std::printf("# note milliseconds %.3f\n", static_cast<double>(elapsed));
    std::fflush(stdout);
  }

  void finish() const {
    start(Step::finish, {}, 1);
    synchronize();
    run_final_assert(kernels.final_assert);
  }

private:
  template <class Part> void fetch(Part Mailbox::*part) {
    synchronize();
    require_success(
        cudaMemcpy(&(mailbox.*part), &(on_device->*part), sizeof(Part), cudaMemcpyDeviceToHost),
        "reading a sweep's findings");
  }

  Kernels kernels;
  Mailbox *on_device = nullptr;
  Mailbox mailbox{};
};

inline int run_program(Kernels kernels, int count, char **arguments) {
  const Options options = parse_options(count, arguments);
  Program program(kernels);
  const Catalogue &catalogue = program.catalogue();
  bool found = false;
  for (unsigned i = 0; i < catalogue.size; ++i) {
    if (std::strncmp(catalogue.sweeps[i].id, options.only, std::strlen(options.only)) != 0)
      continue;
    found = true;
    program.run(make_plan(i, catalogue.sweeps[i].inputs, options), options.timed);
  }
  if (!found)
    refuse(options.only, "no sweep's id starts with this");
  program.finish();
  return 0;
}

} // namespace tiebreak::sweep
