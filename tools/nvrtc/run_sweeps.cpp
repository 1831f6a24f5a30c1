// The host program of sweeps that NVRTC compiled: the main() that <tiebreak/sweep.h> leaves out.

#include "device_code.h"

#include <tiebreak/sweep/host.h>

int main(int count, char **arguments) {
  const char *sweeps = "tiebreak_sweeps";
  const char *final_assert = "tiebreak_assert";
  tiebreak::nvrtc::register_kernels({sweeps, final_assert});
  return tiebreak::sweep::run_program({sweeps, final_assert}, count, arguments);
}
