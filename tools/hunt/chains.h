// Every chain of two everyday operations on an operand, with a common constant beside it in
// each. Optimisers match such idioms, and there are few enough to try them all.
#pragma once

#include "builder.h"

namespace hunt {

class Chains {
public:
  explicit Chains(const Signatures &signatures);

  size_t count() const { return running_count.back(); }
  Expression written(Builder &builder, size_t number) const;

private:
  // An operation with the chain in one slot, and in the other a constant or a new operand.
  struct Link {
    size_t signature, slot;
    std::optional<Value> constant;
  };

  void add_links(size_t index, const Signature &signature);

  std::vector<Link> links;
  std::vector<std::vector<size_t>> followers; // of each link
  std::vector<size_t> running_count;          // of the chains up to each first link
};

// C's operators, its commonest functions and casts, and their twins for half and bf16.
bool is_everyday(const Signature &signature);

} // namespace hunt
