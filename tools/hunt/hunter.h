// Hunts on one variant: tries a batch, and reduces and reports what goes wrong in it.
#pragma once

#include "bench.h"
#include "generator.h"

#include <set>

namespace hunt {

class Hunter {
public:
  explicit Hunter(const std::string &description)
      : bench(description), generator(bench.toolchain) {}

  // For a batch that was compiled ahead, `left_out` has the programs that did not compile.
  void hunt_batch(Bits seed, Bits number, const std::optional<std::set<size_t>> &left_out);
  void hunt_case(const Case &one);
  void try_alone(const Case &one) const;
  void list_operations() const;
  void list_idioms();

private:
  struct Entry {
    size_t place; // in the batch
    Subject subject;
    std::vector<size_t> marks;
  };

  void hunt(std::vector<Entry> entries, size_t batch_size, bool is_settled, Random &random);
  void drop_rejected(std::vector<Entry> &entries);
  void report(std::vector<Wrong> finds, const Subjects &subjects, const Source &source,
              const Build &build, Random &random);
  void tally(const std::vector<Entry> &entries, const std::vector<Verdict> &verdicts) const;

  Bench bench;
  Generator generator;
};

} // namespace hunt
