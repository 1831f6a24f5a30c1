// The case line of a sweep: OPERATION(FORMAT SET, ...) [where DOMAIN] = FORMAT at N inputs, BOUND.
#pragma once

#include "real.h"

#include <optional>
#include <string>

namespace audit {

struct SweepLine {
  enum Bound { exact, ulps, absolute, relative, undocumented };

  std::string id;
  std::string operation; // without .v2
  Format format;         // of the result
  Bound bound;
  std::string bound_text;
  Bits whole_ulps;
  double amount; // the absolute or relative error, or further ulps for each unit of |x|
};

// Nothing for any other kind of line. Throws a Complaint about a sweep that contradicts itself,
// that claims another number of inputs than its set has, or whose function MPFR cannot compute.
std::optional<SweepLine> parse_sweep_line(const std::string &line);

} // namespace audit
