// The host program of sweeps that NVRTC compiled: the main() that <tiebreak/sweep.h> leaves out.

#include "device_code.h"

#include <tiebreak/sweep/host.h>

int main(int count, char **arguments) {
  const char *list = "tiebreak_list";
  const char *check = "tiebreak_check";
  const char *replay = "tiebreak_replay";
  const char *report = "tiebreak_report";
  const char *finish = "tiebreak_finish";
  const char *final_assert = "tiebreak_assert";
  tiebreak::nvrtc::register_kernels({list, check, replay, report, finish, final_assert});
  return tiebreak::sweep::run_program({list, check, replay, report, finish, final_assert}, count,
                                      arguments);
}
