// tiebreak-audit --sweeps: MPFR's word on the points that accuracy sweeps print.
#pragma once

namespace audit {

// Prints the output of a sweep program, read from this file, with findings in place of the points.
// They confirm what the device measured, or else measure it: the device cannot, for a double.
void confirm_sweeps(const char *path);

} // namespace audit
