// The runtime calls that register device code, launch it and wait for it.

#include "runtime/device.h"

#include <chrono>

using namespace ptxrun;

namespace {

struct Configuration {
  Dim3 grid, block;
  std::size_t shared;
  void *stream;
};

// A stack, because an argument of one launch may itself make another.
thread_local std::vector<Configuration> configurations;

struct Event {
  bool recorded = false;
  std::chrono::steady_clock::time_point time;
};

Error synchronise() {
  return runtime_call([](Device &device) { return device.synchronise(); });
}

Error succeed() {
  return runtime_call([](Device &) { return Error::Success; });
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers choose these names.

PTXRUN_API Image *__cudaRegisterFatBinary(const void *wrapper) {
  return with_device(
      [&](Device &device) { return &device.images.emplace_back(Image{wrapper, {}, {}}); });
}

PTXRUN_API void __cudaRegisterFatBinaryEnd(Image *) {}
PTXRUN_API void __cudaUnregisterFatBinary(Image *) {}

// These three take further arguments, which say nothing that the PTX does not.
PTXRUN_API void __cudaRegisterFunction(Image *image, const void *host, char *, const char *name) {
  with_device([&](Device &device) { device.kernels[host] = {image, name}; });
}

PTXRUN_API void __cudaRegisterVar(Image *image, const void *host, char *, const char *name) {
  with_device([&](Device &device) { device.variables[host] = {image, name}; });
}

PTXRUN_API void __cudaRegisterManagedVar(Image *image, void **pointer, char *, const char *name) {
  with_device([&](Device &) { image->managed_pointers.emplace_back(pointer, name); });
}

PTXRUN_API char __cudaInitModule(Image *image) {
  with_device([&](Device &device) { device.load(*image); });
  return 1;
}

PTXRUN_API unsigned __cudaPushCallConfiguration(Dim3 grid, Dim3 block, std::size_t shared,
                                                void *stream) {
  configurations.push_back({grid, block, shared, stream});
  return 0;
}

PTXRUN_API Error __cudaPopCallConfiguration(Dim3 *grid, Dim3 *block, std::size_t *shared,
                                            void **stream) {
  if (configurations.empty())
    return remember(Error::InvalidConfiguration);
  const Configuration &top = configurations.back();
  std::tie(*grid, *block, *shared, *stream) = std::tie(top.grid, top.block, top.shared, top.stream);
  configurations.pop_back();
  return Error::Success;
}

PTXRUN_API Error cudaLaunchKernel(const void *kernel, Dim3 grid, Dim3 block, void **arguments,
                                  std::size_t shared, void * /*stream*/) {
  return runtime_call(
      [&](Device &device) { return device.launch(kernel, {grid, block, shared, arguments}); });
}

// CUDA 13 launches through a handle. The host function serves as one.
PTXRUN_API Error __cudaGetKernel(const void **handle, const void *host) {
  return answer(handle, host);
}

PTXRUN_API Error __cudaLaunchKernel(const void *kernel, Dim3 grid, Dim3 block, void **arguments,
                                    std::size_t shared, void *stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

// NOLINTEND(bugprone-reserved-identifier)

PTXRUN_API Error cudaDeviceSynchronize() { return synchronise(); }

// All work is done in the order of the calls, which every stream allows.
PTXRUN_API Error cudaStreamCreate(void **stream) { return answer(stream, &Device::get()); }
PTXRUN_API Error cudaStreamCreateWithFlags(void **stream, unsigned) {
  return cudaStreamCreate(stream);
}
PTXRUN_API Error cudaStreamSynchronize(void *) { return synchronise(); }
PTXRUN_API Error cudaStreamDestroy(void *) { return succeed(); }

PTXRUN_API Error cudaEventCreate(Event **event) {
  return runtime_call(
      [&](Device &) { return event ? answer(event, new Event) : Error::InvalidValue; });
}

PTXRUN_API Error cudaEventCreateWithFlags(Event **event, unsigned) {
  return cudaEventCreate(event);
}

PTXRUN_API Error cudaEventRecord(Event *event, void * /*stream*/) {
  return runtime_call([&](Device &) {
    return event ? answer(event, Event{true, std::chrono::steady_clock::now()})
                 : Error::InvalidResourceHandle;
  });
}

PTXRUN_API Error cudaEventSynchronize(Event *) { return synchronise(); }

PTXRUN_API Error cudaEventElapsedTime(float *milliseconds, Event *start, Event *end) {
  return runtime_call([&](Device &) {
    if (!start || !end || !start->recorded || !end->recorded)
      return Error::InvalidResourceHandle;
    return answer(milliseconds,
                  std::chrono::duration<float, std::milli>(end->time - start->time).count());
  });
}

PTXRUN_API Error cudaEventDestroy(Event *event) {
  delete event;
  return succeed();
}
