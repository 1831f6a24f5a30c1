// The programs of a batch, which depend on nothing but the toolchain, the seed and its number.
#pragma once

#include "sketch.h"

namespace hunt {

class Generator {
public:
  explicit Generator(const Toolchain &toolchain);

  // Part of a batch goes on with the idioms, and the rest is sampled.
  std::vector<Generated> batch(Bits seed, Bits number, Random &random);

  struct Family {
    const char *name;
    size_t patience;
    const Signatures &signatures;
    Enumeration programs;
    std::vector<VectorShape> shapes;

    size_t count() const { return programs.count() * shapes.size(); }
  };
  const std::vector<Family> &all_families();

  // Whether it could have written the program, which is then sure to be valid.
  bool could_write(const Program &program) const;

  const Signatures signatures;

private:
  // The steps of one family that fall to a batch.
  struct Stretch {
    Bits first = 0, count = 0;
  };

  std::vector<Stretch> stretches_of(Bits batch) const;
  Generated sampled(Random &random) const;
  Generated on_vectors(Random &random) const;

  std::vector<Family> families; // once they have been asked for
  std::optional<Signatures> of_vectors;
};

} // namespace hunt
