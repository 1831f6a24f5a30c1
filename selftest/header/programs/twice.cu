// Runs its cases twice, so the second run's workers meet the first one's results.

#define TIEBREAK_OWN_MAIN
#include <tiebreak/test.h>

using namespace tiebreak;

__device__ void tiebreak::cases() {
  grid(EXPR(bool(bool), a && !a), MODEL(model::boolean(false)), few);
}

int main() {
  tiebreak::run();
  return tiebreak::run();
}
