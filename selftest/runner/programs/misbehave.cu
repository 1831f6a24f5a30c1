// Passes, unless the environment's MISBEHAVE names a way not to.

#define TIEBREAK_OWN_MAIN
#include <tiebreak/test.h>

#include <csignal>
#include <unistd.h>

__device__ void tiebreak::cases() { CHECK(roundf, 0.5f) == 1.0f; }

__global__ void store(int *address) { *address = 1; }

static bool asked(const char *way) {
  const char *setting = std::getenv("MISBEHAVE");
  return setting != nullptr && std::strcmp(setting, way) == 0;
}

int main() {
  if (asked("launch-nothing")) {
    tiebreak::start_output();
    return 0;
  }
  if (asked("launch-badly"))
    return tiebreak::launch(nullptr, nullptr);
  const int status = tiebreak::run();
  if (asked("store-wildly"))
    store<<<1, 1>>>(nullptr);
  if (asked("print-more"))
    std::puts("one more line");
  if (asked("crash")) {
    // No UTF-8, a terminal's command, and what XML cannot hold.
    std::fputs("\xff \x1b[2J \xef\xbf\xbf ]]>\n", stderr);
    std::raise(SIGKILL);
  }
  while (asked("flood"))
    std::printf("%1000s\n", "");
  if (asked("hang")) {
    if (const char *file = std::getenv("PID_FILE")) {
      std::FILE *out = std::fopen(file, "w");
      std::fprintf(out, "%d", getpid());
      std::fclose(out);
    }
    sleep(600);
  }
  return asked("exit") ? 3 : status;
}
