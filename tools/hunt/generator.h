// The programs of a batch, which depend on nothing but the toolchain, the seed and its number.
#pragma once

#include "chains.h"

namespace hunt {

class Generator {
public:
  explicit Generator(const Toolchain &toolchain);

  // A fixed share of each batch goes on with each enumeration, and the rest is sampled.
  std::vector<Generated> batch(Bits seed, Bits number, Random &random) const;

  // Whether it could have written the program, which is then sure to be valid.
  bool could_write(const Program &program) const;

  const Signatures signatures;

private:
  // One operation with each value of a list in each of its slots.
  struct Constants {
    const std::vector<Value> &(*values)(Format);
    size_t share; // of a batch
    bool (*takes)(const Signature &);
    std::vector<size_t> running_count = {}; // of the programs up to each signature
  };

  Expression with_constant(Builder &builder, const Constants &list, size_t index) const;
  Expression pair(Builder &builder, size_t number, bool is_first_pass) const;
  Expression sampled(Builder &builder, Random &random) const;

  Generated on_vectors(Random &random) const;

  Chains chains;
  std::vector<Constants> lists;
  std::optional<Signatures> of_vectors;
};

} // namespace hunt
