// A sweep program's command line, and the plan that it makes for a sweep.
#pragma once

#include "plan.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace tiebreak::sweep {

inline constexpr Bits most_inputs = bit(32);

struct Options {
  const char *only = "";
  Bits from = 0;
  Bits window = most_inputs;
  Bits inputs = most_inputs;
  Bits threads = bit(21);
  bool timed = false;
};

[[noreturn]] inline void refuse(const char *subject, const char *problem) {
  std::fflush(stdout);
  std::fprintf(stderr, "tiebreak: %s: %s\n", subject, problem);
  std::exit(2);
}

inline Bits number_in(const char *option, const char *text) {
  char *end = nullptr;
  const Bits number = std::strtoull(text, &end, 0);
  if (end == text || *end != '\0' || number > most_inputs)
    refuse(option, "needs a number up to 2^32");
  return number;
}

inline Bits size_in(const char *option, const char *text) {
  const Bits size = number_in(option, text);
  if (size < ranges || (size & (size - 1)) != 0)
    refuse(option, "needs a power of two, 16 or more");
  return size;
}

inline Options parse_options(int count, char **arguments) {
  Options options;
  if (std::getenv("TIEBREAK_PTXRUN") != nullptr) {
    options.inputs = 1024;
    options.threads = ranges;
  }
  for (int i = 1; i < count; ++i) {
    const char *option = arguments[i];
    const auto is = [option](const char *name) { return std::strcmp(option, name) == 0; };
    const auto value = [&] {
      if (++i == count)
        refuse(option, "needs a value");
      return arguments[i];
    };
    if (is("--only"))
      options.only = value();
    else if (is("--from"))
      options.from = number_in(option, value());
    else if (is("--window"))
      options.window = size_in(option, value());
    else if (is("--inputs"))
      options.inputs = size_in(option, value());
    else if (is("--threads"))
      options.threads = size_in(option, value());
    else if (is("--time"))
      options.timed = true;
    else
      refuse(option, "not one of --only, --from, --window, --inputs, --threads and --time");
  }
  return options;
}

constexpr Bits least(Bits a, Bits b) { return a < b ? a : b; }

inline Plan make_plan(unsigned sweep, Bits inputs, const Options &options) {
  const Bits window = least(options.window, inputs);
  if (options.from % window != 0 || options.from >= inputs)
    refuse("--from", "needs a multiple of --window, below the sweep's number of inputs");
  const Bits checked = least(options.inputs, window);
  // Thinning keeps the strata many, so that it reaches every binade.
  const Bits run_length = checked < window ? 1 : least(longest_run, window / ranges);
  const Bits runs = checked / run_length;
  const auto narrow = [](Bits size) { return static_cast<unsigned>(size); };
  return {sweep,
          narrow(options.from),
          narrow(window / runs),
          narrow(run_length),
          narrow(runs),
          narrow(least(options.threads, runs))};
}

} // namespace tiebreak::sweep
