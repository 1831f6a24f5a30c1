// The families of programs that a hunt goes through completely.
#pragma once

#include "sketch.h"

namespace hunt {

struct Idiom {
  const char *name;
  // Its part of a batch is its size over this, beside the other families and the sampled programs.
  size_t patience;
  std::vector<Hole> sketches;
  bool is_on_vectors = false; // of each length up to five and of eight, in every lane
};

std::vector<Idiom> all_idioms();

} // namespace hunt
