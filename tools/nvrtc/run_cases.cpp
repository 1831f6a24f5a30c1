// The host program of a test that NVRTC compiled: the main() that <tiebreak/test.h> leaves out.

#include "device_code.h"

#include <tiebreak/launch.h>

int main() {
  const char *cases = "tiebreak_cases";
  const char *final_assert = "tiebreak_assert";
  tiebreak::nvrtc::register_kernels({cases, final_assert});
  return tiebreak::launch(cases, final_assert);
}
