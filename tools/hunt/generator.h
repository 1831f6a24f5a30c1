// The programs of a batch, which depend on nothing but the toolchain, the seed and its number.
#pragma once

#include "sketch.h"

namespace hunt {

class Generator {
public:
  explicit Generator(const Toolchain &toolchain);

  // Part of a batch goes on with the idioms, and the rest is sampled.
  std::vector<Generated> batch(Bits seed, Bits number, Random &random);

  // Whether it could have written the program, which is then sure to be valid.
  bool could_write(const Program &program) const;

  const Signatures signatures;

private:
  struct Family {
    Enumeration programs;
    size_t patience;
  };
  // The steps of one family that fall to a batch.
  struct Stretch {
    Bits first = 0, count = 0;
  };

  std::vector<Stretch> stretches_of(Bits batch) const;
  Generated sampled(Random &random) const;
  Generated on_vectors(Random &random) const;

  std::vector<Family> families; // from the first batch on
  std::optional<Signatures> of_vectors;
};

} // namespace hunt
