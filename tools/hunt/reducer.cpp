#include "reducer.h"

#include "simplifications.h"

namespace hunt {
namespace {

struct Origin {
  size_t find;
  bool keeps_values;
};

struct Candidates {
  std::vector<Subject> subjects;
  std::vector<Origin> origins;

  void add_for(size_t find, const Case &one, const Bench &bench, Random &random) {
    for (const Simpler &simpler : simplifications(one, bench.toolchain.mode)) {
      Subject subject =
          with_points(simpler.one.program, bench.toolchain.mode, random, &simpler.one.row);
      if (subject.points.empty() || bench.forms.rejecting(subject.program) != nullptr)
        continue;
      origins.push_back({find, simpler.keeps_values && subject.points[0].row == simpler.one.row});
      subjects.push_back(std::move(subject));
    }
  }

  // Leaves out those that do not compile. Empty if it cannot tell which they are.
  std::vector<Verdict> tried(const Bench &bench) {
    while (!subjects.empty()) {
      const Subjects all = pointers_to(subjects);
      const Source source = batch_source(all);
      Build build = bench.compile(source);
      if (build.status == Build::ok)
        return bench.judge(all, source, build);
      const std::optional<size_t> culprit =
          build.status == Build::rejected ? bench.first_rejected(all, build) : std::nullopt;
      if (!culprit)
        break;
      subjects.erase(subjects.begin() + *culprit);
      origins.erase(origins.begin() + *culprit);
    }
    return {};
  }
};

} // namespace

Subjects pointers_to(const std::vector<Subject> &subjects) {
  Subjects pointers;
  for (const Subject &subject : subjects)
    pointers.push_back(&subject);
  return pointers;
}

std::vector<Reduced> reduced(const Bench &bench, const std::vector<Wrong> &finds, Random &random) {
  std::vector<Reduced> results;
  results.reserve(finds.size());
  for (const Wrong &find : finds)
    results.push_back({find});
  std::vector<bool> has_shrunk(finds.size(), true);
  while (std::count(has_shrunk.begin(), has_shrunk.end(), true) > 0) {
    Candidates candidates;
    for (size_t find = 0; find < finds.size(); ++find) {
      if (has_shrunk[find])
        candidates.add_for(find, results[find].wrong.one, bench, random);
    }
    has_shrunk.assign(finds.size(), false);
    const std::vector<Verdict> verdicts = candidates.tried(bench);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      const auto [find, keeps_values] = candidates.origins[i];
      if (has_shrunk[find])
        continue;
      // A step toward a new fault goes before an explanation, which would end the search.
      if (const std::optional<Wrong> &wrong = verdicts[i].wrong) {
        results[find] = {*wrong};
        has_shrunk[find] = true;
      } else if (keeps_values && verdicts[i].first_is_explained) {
        results[find].explanation = verdicts[i].explanation;
      }
    }
  }
  return results;
}

Sighting among_fewest(const Bench &bench, const Subjects &subjects, Sighting in_batch) {
  const size_t index = in_batch.output / rows_per_program;
  Subject wrong = *subjects[index];
  wrong.points = {wrong.points[in_batch.output % rows_per_program]};
  const size_t first = index - index % programs_per_kernel;
  Subjects kept(subjects.begin() + first,
                subjects.begin() + std::min(subjects.size(), first + programs_per_kernel));
  kept[index - first] = &wrong;

  Sighting least = std::move(in_batch);
  const auto shows_among = [&](const Subjects &others) {
    const size_t place = std::find(others.begin(), others.end(), &wrong) - others.begin();
    Source source = batch_source(others);
    Build build = bench.compile(source);
    if (build.status != Build::ok || !bench.judge(others, source, build)[place].wrong)
      return false;
    least = {std::move(source), std::move(build), place * rows_per_program};
    return true;
  };
  if (!shows_among(kept))
    return least;
  for (size_t run = programs_per_kernel / 2; run > 0; run /= 2) {
    for (size_t start = 0; start < kept.size();) {
      Subjects fewer;
      for (size_t i = 0; i < kept.size(); ++i) {
        if (i < start || i >= start + run || kept[i] == &wrong)
          fewer.push_back(kept[i]);
      }
      if (fewer.size() < kept.size() && shows_among(fewer))
        kept = std::move(fewer);
      else
        start += run;
    }
  }
  return least;
}

Case reduced_rejection(const Bench &bench, Case one, Build &failure, Random &random) {
  while (true) {
    Candidates candidates;
    candidates.add_for(0, one, bench, random);
    const Subjects all = pointers_to(candidates.subjects);
    Build build = all.empty() ? Build{Build::ok} : bench.compile(batch_source(all));
    const std::optional<size_t> first =
        build.status == Build::rejected ? bench.first_rejected(all, build) : std::nullopt;
    if (!first)
      return one;
    one = {all[*first]->program, all[*first]->points[0].row};
    failure = build;
  }
}

} // namespace hunt
