// Makes a find as small as it can be while it still shows a fault that nothing explains.
#pragma once

#include "bench.h"

namespace hunt {

struct Reduced {
  Wrong wrong;
  std::string explanation = {}; // the form that a part of it turned out to have
};

// All in step, so that each round takes one compile.
std::vector<Reduced> reduced(const Bench &bench, const std::vector<Wrong> &finds, Random &random);

// Where in a compiled source a wrong result is.
struct Sighting {
  Source source;
  Build build;
  size_t output;
};

// For a result that is right alone: the same with as few other programs as it needs to be wrong.
Sighting among_fewest(const Bench &bench, const Subjects &subjects, Sighting in_batch);

// `failure` is that of the case, and becomes that of the result.
Case reduced_rejection(const Bench &bench, Case one, Build &failure, Random &random);

Subjects pointers_to(const std::vector<Subject> &subjects);

} // namespace hunt
