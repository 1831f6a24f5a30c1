// A libcuda.so.1 with one GPU, named after CUDA_VISIBLE_DEVICES. An empty value hides it.

#include <cstdio>
#include <cstdlib>

namespace {

const char *visible() {
  const char *devices = std::getenv("CUDA_VISIBLE_DEVICES");
  return devices != nullptr ? devices : "0";
}

} // namespace

extern "C" {

int cuInit(unsigned /*flags*/) { return *visible() == '\0' ? 100 : 0; }

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetName(char *name, int size, int /*device*/) {
  std::snprintf(name, size, "Fake %s", visible());
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int /*device*/) {
  *value = attribute == 75 ? 8 : 6;
  return 0;
}

int cuDriverGetVersion(int *version) {
  *version = 12060;
  return 0;
}
}
