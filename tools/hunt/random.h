// Random numbers that are the same on every machine, which <random>'s distributions are not.
#pragma once

#include "lib/types.h"

#include <random>
#include <vector>

namespace hunt {

using namespace tiebreak;
using namespace tiebreak::lib;

class Random {
public:
  Random(Bits seed, Bits stream) : Random(std::seed_seq{seed, seed >> 32, stream, stream >> 32}) {}

  Bits bits() { return engine(); }
  size_t below(size_t limit) { return bits() % limit; }
  bool percent(unsigned share) { return below(100) < share; }

  template <class T> const T &pick(const std::vector<T> &choices) {
    return choices[below(choices.size())];
  }

  template <class T> void shuffle(std::vector<T> &items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

private:
  explicit Random(std::seed_seq &&words) : engine(words) {}

  std::mt19937_64 engine;
};

} // namespace hunt
