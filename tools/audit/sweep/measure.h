// One result of an inexact function, measured with MPFR as docs/sweeps.md defines its error.
#pragma once

#include "sweep/line.h"

namespace audit {

struct Measurement {
  Value rounded; // the correctly rounded result
  Bits distance; // from that, in steps of the format
  double error;  // from the exact result: absolute or relative if the bound is, else in ulps
  bool wrong;
};

Measurement measure(const SweepLine &sweep, Value a, Value b, Value got);

} // namespace audit
