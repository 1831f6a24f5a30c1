// Runs a compiled source, and holds each result to its allowed answers.
#pragma once

#include "devices.h"
#include "forms.h"

#include <map>

namespace hunt {

struct Build {
  enum Status { ok, rejected, no_compiler } status;
  std::string diagnostic = {};
  std::string image = {}, ptx_holder = {}; // a fatbin or PTX each
};

struct Wrong {
  Case one;
  Lanes allowed;
  Bits got;
  std::vector<Row> right_rows = {}; // of the same program
};

// Of one subject.
struct Verdict {
  std::optional<Wrong> wrong;             // at the simplest row that no form explains
  std::string explanation;                // the form that explains some wrong result
  bool first_is_explained = false;        // the result at its first row
  size_t judged = 0;                      // of its points
  std::map<std::string, size_t> unjudged; // the others, by the reason
  std::string why_first_is_unjudged;
};

using Subjects = std::vector<const Subject *>;

class Judge {
public:
  Judge(const Source &of_subjects, const Build &built, bool uses_gpu)
      : source(of_subjects), build(built), on_gpu(uses_gpu) {}

  std::vector<Verdict> verdicts(const Subjects &subjects, const Forms &forms, Mode mode);

  // "front end" if the PTX alone accounts for a wrong result, "ptxas" if not, or "unknown".
  std::string stage_of(const Wrong &wrong, size_t output);

private:
  // Each runs when it is first asked for.
  const Outputs &on_device();
  const Outputs &on_cpu(Choice choice);

  // Nothing if it depends on an approximation, of which the CPU knows only the bounds.
  std::optional<Bits> worst_result(const Lanes &allowed, Type type, size_t output);

  const Source &source;
  const Build &build;
  bool on_gpu;
  std::optional<Outputs> from_gpu;
  std::map<Choice, Outputs> from_cpu;
};

} // namespace hunt
