#include "hunter.h"

#include "channel.h"
#include "reducer.h"
#include "report.h"
#include "simplifications.h"

namespace hunt {

void Hunter::hunt_batch(Bits seed, Bits number, const std::optional<std::set<size_t>> &left_out) {
  Random random(seed, number);
  std::vector<Generated> programs = generator.batch(seed, number, random);
  std::vector<Entry> entries;
  size_t unjudged = 0;
  for (size_t place = 0; place < programs.size(); ++place) {
    Subject subject = with_points(std::move(programs[place].program), bench.toolchain.mode, random);
    unjudged += subject.unjudged;
    if (!subject.points.empty() && (!left_out || left_out->count(place) == 0))
      entries.push_back({place, std::move(subject), std::move(programs[place].marks)});
  }
  send({"unjudged", std::to_string(unjudged), "the allowed answers are too many to list"});
  hunt(std::move(entries), programs.size(), left_out.has_value(), random);
}

void Hunter::hunt_case(const Case &one) {
  // Vectors neither promote nor convert as scalars do.
  if (one.program.is_on_vectors() && !generator.could_write(one.program))
    throw Complaint("a case on vectors needs clang, and operands of exactly the operations' types");
  Random random(0, 0);
  Subject subject = with_points(one.program, bench.toolchain.mode, random, &one.row);
  if (subject.points.empty() || subject.points[0].row != one.row)
    throw Complaint("its result is undefined, or its allowed answers are too many to list");
  hunt({{0, std::move(subject), {}}}, 1, false, random);
}

// Another variant may lack a type or a function, and be right to reject it.
void Hunter::try_alone(const Case &one) const {
  const Outcome outcome =
      generator.could_write(one.program) ? outcome_alone(bench, one) : Outcome{"unavailable"};
  if (!outcome.known_as.empty())
    send({"recognised", outcome.known_as});
  send({"outcome", outcome.word});
}

void Hunter::list_operations() const {
  const Signatures &signatures = generator.signatures;
  for (size_t i = 0; i < signatures.size(); ++i) {
    const size_t end =
        i + 1 < signatures.size() ? signatures[i + 1].first_pair : signatures.pair_count();
    send({"operation", std::to_string(end - signatures[i].first_pair), signatures[i].text()});
  }
}

void Hunter::list_idioms() {
  for (const Generator::Family &family : generator.all_families())
    send({"idiom", std::to_string(family.count()), family.name});
}

void Hunter::hunt(std::vector<Entry> entries, size_t batch_size, bool is_settled, Random &random) {
  constexpr const char *too_new = "its PTX is too new for this GPU";
  const bool is_case = batch_size == 1;
  while (true) {
    bench.read_new_forms();
    if (!is_settled)
      drop_rejected(entries);
    if (entries.empty())
      return;
    Subjects subjects;
    std::string left_out;
    for (size_t place = 0; place < batch_size; ++place) {
      if (subjects.size() < entries.size() && entries[subjects.size()].place == place)
        subjects.push_back(&entries[subjects.size()].subject);
      else
        left_out += " " + std::to_string(place);
    }
    const Source source = batch_source(subjects);
    Build build = bench.compile(source, "without" + left_out);
    if (build.status == Build::no_compiler) {
      if (is_case)
        throw Complaint(too_new);
      return send({"unjudged", std::to_string(entries.size() * rows_per_program), too_new});
    }
    if (build.status == Build::ok) {
      try {
        const std::vector<Verdict> verdicts = bench.judge(subjects, source, build);
        std::vector<Wrong> finds;
        for (const Verdict &verdict : verdicts) {
          if (!verdict.wrong)
            continue;
          finds.push_back(*verdict.wrong);
          send({"suspect", id_of(verdict.wrong->one)}); // in case the hunt is stopped
        }
        tally(entries, verdicts);
        if (is_case && finds.empty() && verdicts[0].explanation.empty() &&
            !verdicts[0].why_first_is_unjudged.empty())
          throw Complaint(verdicts[0].why_first_is_unjudged);
        return report(std::move(finds), subjects, source, build, random);
      } catch (const DeviceLost &lost) {
        report_batch("run", lost.what(), source);
        throw;
      }
    }
    if (is_case && !generator.could_write(subjects[0]->program))
      throw Complaint("it does not compile, and may not be valid here: " + build.diagnostic);
    const std::optional<size_t> culprit = bench.first_rejected(subjects, build);
    if (!culprit)
      return report_batch("compile", build.diagnostic, source);
    const Case rejected = {subjects[*culprit]->program, subjects[*culprit]->points[0].row};
    send({"suspect", id_of(rejected)});
    const Case smallest = reduced_rejection(bench, rejected, build, random);
    report_rejection(bench, smallest, build);
    entries.erase(entries.begin() + *culprit);
  }
}

void Hunter::drop_rejected(std::vector<Entry> &entries) {
  const auto is_rejected = [this](const Entry &entry) {
    const Form *form = bench.forms.rejecting(entry.subject.program);
    if (form != nullptr)
      send({"avoided", form->name});
    return form != nullptr;
  };
  entries.erase(std::remove_if(entries.begin(), entries.end(), is_rejected), entries.end());
}

// The smallest go first, in lots: what is learned from them often explains the rest.
void Hunter::report(std::vector<Wrong> finds, const Subjects &subjects, const Source &source,
                    const Build &build, Random &random) {
  constexpr size_t lot_size = 12;
  const auto sighting_of = [&](const Case &one) {
    for (size_t index = 0;; ++index) {
      const Subject &subject = *subjects[index];
      for (size_t point = 0; point < subject.points.size(); ++point) {
        if (subject.points[point].row == one.row &&
            subject.program.operands == one.program.operands &&
            subject.program.vector.length == one.program.vector.length &&
            same(subject.program.expression, one.program.expression))
          return Sighting{source, build, index * rows_per_program + point};
      }
    }
  };
  const auto is_explained = [this](const Wrong &wrong) {
    bench.read_new_forms();
    const Form *form = bench.forms.explaining(wrong.one, wrong.got, bench.toolchain.mode, false);
    if (form != nullptr)
      send({"explained", form->name});
    return form != nullptr;
  };
  std::stable_sort(finds.begin(), finds.end(), [](const Wrong &a, const Wrong &b) {
    return cost_of(a.one.program) < cost_of(b.one.program);
  });
  for (auto next = finds.begin(); next != finds.end();) {
    std::vector<Wrong> lot;
    for (; next != finds.end() && lot.size() < lot_size; ++next) {
      if (!is_explained(*next))
        lot.push_back(*next);
    }
    const std::vector<Reduced> results = reduced(bench, lot, random);
    for (size_t i = 0; i < lot.size(); ++i) {
      if (!results[i].explanation.empty())
        send({"explained", results[i].explanation});
      else if (!is_explained(results[i].wrong) && !report_if_confirmed(bench, results[i].wrong) &&
               !report_if_confirmed(bench, lot[i]))
        report_unconfirmed(bench, results[i].wrong, lot[i],
                           among_fewest(bench, subjects, sighting_of(lot[i].one)));
    }
  }
}

void Hunter::tally(const std::vector<Entry> &entries, const std::vector<Verdict> &verdicts) const {
  size_t programs = 0;
  size_t results = 0;
  std::string marks;
  for (size_t i = 0; i < entries.size(); ++i) {
    const Verdict &verdict = verdicts[i];
    programs += verdict.judged > 0 ? 1 : 0;
    results += verdict.judged;
    for (const size_t mark : entries[i].marks)
      marks += verdict.judged > 0 ? std::to_string(mark) + " " : "";
    for (const auto &[reason, count] : verdict.unjudged)
      send({"unjudged", std::to_string(count), reason});
    if (!verdict.explanation.empty())
      send({"explained", verdict.explanation});
  }
  send({"judged", std::to_string(programs), std::to_string(results), marks});
}

} // namespace hunt
