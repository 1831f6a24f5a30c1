// The runtime calls that allocate, copy and fill memory.

#include "runtime/device.h"

#include <cstring>

using namespace ptxrun;
using std::size_t;

namespace {

enum Direction : int { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, Inferred };

bool is_on_device(Device &device, const void *pointer, size_t size) {
  return device.machine.memory.find_global(address_of(pointer), size) != nullptr;
}

/// Whether these bytes can be one end of a copy. Host memory cannot be checked.
bool can_copy(Device &device, const void *pointer, size_t size, bool must_be_on_device) {
  return must_be_on_device || is_on_device(device, pointer, 1) ? is_on_device(device, pointer, size)
                                                               : pointer != nullptr;
}

Error copy(Device &device, void *to, const void *from, size_t size, Direction direction) {
  if (direction < HostToHost || direction > Inferred)
    return Error::InvalidMemcpyDirection;
  if (const Error error = device.synchronise(); error != Error::Success || size == 0)
    return error;
  if (!can_copy(device, to, size, direction == HostToDevice || direction == DeviceToDevice) ||
      !can_copy(device, from, size, direction == DeviceToHost || direction == DeviceToDevice))
    return Error::InvalidValue;
  std::memmove(to, from, size);
  return Error::Success;
}

template <class Body> Error with_variable(const void *symbol, Body body) {
  return runtime_call([&](Device &device) {
    const Window variable = device.find_variable(symbol);
    return variable.base ? body(device, variable) : Error::InvalidSymbol;
  });
}

} // namespace

PTXRUN_API Error cudaMalloc(void **pointer, size_t size) {
  return runtime_call([&](Device &device) {
    if (!pointer || size == 0)
      return answer(pointer, nullptr);
    *pointer = device.machine.memory.allocate(size, Owner::Host);
    return *pointer ? Error::Success : Error::MemoryAllocation;
  });
}

PTXRUN_API Error cudaFree(void *pointer) {
  return runtime_call([&](Device &device) {
    if (const Error error = device.synchronise(); error != Error::Success || !pointer)
      return error;
    return device.machine.memory.release(address_of(pointer), Owner::Host) ? Error::Success
                                                                           : Error::InvalidValue;
  });
}

// Host and device share all allocations, so the other kinds are the same.
PTXRUN_API Error cudaMallocManaged(void **pointer, size_t size, unsigned) {
  return cudaMalloc(pointer, size);
}
PTXRUN_API Error cudaMallocHost(void **pointer, size_t size) { return cudaMalloc(pointer, size); }
PTXRUN_API Error cudaHostAlloc(void **pointer, size_t size, unsigned) {
  return cudaMalloc(pointer, size);
}
PTXRUN_API Error cudaFreeHost(void *pointer) { return cudaFree(pointer); }

PTXRUN_API Error cudaHostGetDevicePointer(void **pointer, void *host, unsigned) {
  return runtime_call([&](Device &device) {
    return is_on_device(device, host, 1) ? answer(pointer, host) : Error::InvalidValue;
  });
}

PTXRUN_API Error cudaMemGetInfo(size_t *available, size_t *total) {
  return runtime_call([&](Device &device) {
    const Memory &memory = device.machine.memory;
    const Error error = answer(total, memory.capacity);
    return error != Error::Success ? error : answer(available, memory.available());
  });
}

PTXRUN_API Error cudaMemcpy(void *to, const void *from, size_t size, Direction direction) {
  return runtime_call([&](Device &device) { return copy(device, to, from, size, direction); });
}

PTXRUN_API Error cudaMemcpyAsync(void *to, const void *from, size_t size, Direction direction,
                                 void *) {
  return cudaMemcpy(to, from, size, direction);
}

PTXRUN_API Error cudaMemset(void *pointer, int value, size_t size) {
  return runtime_call([&](Device &device) {
    if (size == 0)
      return Error::Success;
    if (!is_on_device(device, pointer, size))
      return Error::InvalidValue;
    std::memset(pointer, value, size);
    return Error::Success;
  });
}

PTXRUN_API Error cudaMemsetAsync(void *pointer, int value, size_t size, void *) {
  return cudaMemset(pointer, value, size);
}

PTXRUN_API Error cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                                    size_t offset, Direction direction) {
  return with_variable(symbol, [&](Device &device, const Window &variable) {
    if (direction == HostToHost || direction == DeviceToHost)
      return Error::InvalidMemcpyDirection;
    return copy(device, variable.find(offset, size), from, size, direction);
  });
}

PTXRUN_API Error cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                      Direction direction) {
  return with_variable(symbol, [&](Device &device, const Window &variable) {
    if (direction == HostToHost || direction == HostToDevice)
      return Error::InvalidMemcpyDirection;
    return copy(device, to, variable.find(offset, size), size, direction);
  });
}

PTXRUN_API Error cudaGetSymbolAddress(void **pointer, const void *symbol) {
  return with_variable(
      symbol, [&](Device &, const Window &variable) { return answer(pointer, variable.base); });
}

PTXRUN_API Error cudaGetSymbolSize(size_t *size, const void *symbol) {
  return with_variable(
      symbol, [&](Device &, const Window &variable) { return answer(size, variable.end); });
}
