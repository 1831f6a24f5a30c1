// Confirms a find alone, lays it at a stage, and tells `tiebreak hunt` all that it files.
#pragma once

#include "reducer.h"

namespace hunt {

// False if it does not show alone, or there is no compiler to try.
bool report_if_confirmed(const Bench &bench, const Wrong &wrong);
// `where` is that of the find before it was reduced.
void report_unconfirmed(const Bench &bench, const Wrong &reduced, const Wrong &first,
                        const Sighting &where);

void report_rejection(const Bench &bench, const Case &one, const Build &failure);

// A batch that fails as a whole, by no one program's fault that we can find.
void report_batch(const std::string &stage, const std::string &diagnostic, const Source &source);

// What this variant makes of a case alone.
struct Outcome {
  std::string word;          // right, wrong, rejected or unavailable
  std::string known_as = {}; // the forgotten issue that a wrong result is here
};
Outcome outcome_alone(const Bench &bench, const Case &one);

} // namespace hunt
