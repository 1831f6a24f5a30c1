// The CUDA runtime's error codes that the stand-in can return.
#pragma once

namespace ptxrun {

enum class Error : int {
  Success = 0,
  InvalidValue = 1,
  MemoryAllocation = 2,
  InvalidConfiguration = 9,
  InvalidSymbol = 13,
  InvalidMemcpyDirection = 21,
  DevicesUnavailable = 46,
  InvalidDeviceFunction = 98,
  InvalidDevice = 101,
  InvalidResourceHandle = 400,
  Assert = 710,
  LaunchFailure = 719,
};

struct ErrorText {
  Error error;
  const char *name;
  const char *message;
};

inline constexpr ErrorText error_texts[] = {
    {Error::Success, "cudaSuccess", "no error"},
    {Error::InvalidValue, "cudaErrorInvalidValue", "invalid argument"},
    {Error::MemoryAllocation, "cudaErrorMemoryAllocation", "out of memory"},
    {Error::InvalidConfiguration, "cudaErrorInvalidConfiguration",
     "invalid configuration argument"},
    {Error::InvalidSymbol, "cudaErrorInvalidSymbol", "invalid device symbol"},
    {Error::InvalidMemcpyDirection, "cudaErrorInvalidMemcpyDirection",
     "invalid copy direction for memcpy"},
    {Error::DevicesUnavailable, "cudaErrorDevicesUnavailable",
     "CUDA-capable device(s) is/are busy or unavailable"},
    {Error::InvalidDeviceFunction, "cudaErrorInvalidDeviceFunction", "invalid device function"},
    {Error::InvalidDevice, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {Error::InvalidResourceHandle, "cudaErrorInvalidResourceHandle", "invalid resource handle"},
    {Error::Assert, "cudaErrorAssert", "device-side assert triggered"},
    {Error::LaunchFailure, "cudaErrorLaunchFailure", "unspecified launch failure"},
};

} // namespace ptxrun
