// One variant's compiler and device, and what is known of its faults: it tries programs.
#pragma once

#include "judge.h"

#include <fstream>

namespace hunt {

class Bench {
public:
  // The file describes the variant. It may grow, and read_new_forms() reads on.
  explicit Bench(const std::string &description);
  void read_new_forms();

  // `note` says what the source is of, for a hunt that compiles ahead.
  Build compile(const Source &source, const std::string &note = "") const;
  std::vector<Verdict> judge(const Subjects &subjects, const Source &source,
                             const Build &build) const;

  // Of subjects that do not compile together, the first that does not compile alone, if any.
  std::optional<size_t> first_rejected(const Subjects &subjects, Build &failure) const;

  Toolchain toolchain;
  bool on_gpu = false;
  Forms forms;
  Forms forgotten; // they explain nothing, and only name a find once it has been reduced

private:
  std::ifstream file;
};

} // namespace hunt
