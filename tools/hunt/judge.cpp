#include "judge.h"

#include "values.h"

namespace hunt {
namespace {

constexpr size_t outputs_per_kernel = programs_per_kernel * rows_per_program;

int complexity_of_row(const Case &one) {
  int sum = 0;
  for (size_t i = 0; i < one.program.operands.size(); ++i) {
    const Type type = one.program.operands[i];
    const Value first = lane_of(type, one.row[i], 0);
    const Value last = lane_of(type, one.row[i], type.lanes - 1);
    sum += complexity(first) + (last.bits == first.bits ? 0 : 100 + complexity(last));
  }
  return sum;
}

} // namespace

const Outputs &Judge::on_cpu(Choice choice) {
  if (from_cpu.count(choice) > 0)
    return from_cpu.at(choice);
  if (choice != Choice::usual) {
    const Outputs &usual = on_cpu(Choice::usual);
    if (!(choice == Choice::fused ? usual.is_fusable : usual.is_approximate))
      return usual;
  }
  return from_cpu[choice] = run_on_cpu(ptx_in(build.ptx_holder), source, choice);
}

const Outputs &Judge::on_device() {
  if (on_gpu && !from_gpu)
    from_gpu = run_on_gpu(build.image, source);
  return from_gpu ? *from_gpu : on_cpu(Choice::usual);
}

std::optional<Bits> Judge::worst_result(const Lanes &allowed, Type type, size_t output) {
  const Bits got = on_device().words[output];
  if (on_gpu)
    return got;
  const bool is_wrong = wrong_lane(allowed, type, got).has_value();
  for (const Choice choice : {Choice::low, Choice::high}) {
    const Bits other = on_cpu(choice).words[output];
    if (other != got && wrong_lane(allowed, type, other).has_value() != is_wrong)
      return {};
  }
  // PTX that lets ptxas fuse its way to a wrong result is wrong itself.
  return is_wrong ? got : on_cpu(Choice::fused).words[output];
}

std::vector<Verdict> Judge::verdicts(const Subjects &subjects, const Forms &forms, Mode mode) {
  std::vector<Verdict> all(subjects.size());
  for (size_t index = 0; index < subjects.size(); ++index) {
    const Subject &subject = *subjects[index];
    Verdict &verdict = all[index];
    std::vector<Row> right_rows;
    // Gives the reason if it cannot.
    const auto judge = [&](size_t point) -> std::string {
      const size_t output = index * rows_per_program + point;
      const auto &[row, allowed] = subject.points[point];
      if (const std::string &gap = on_device().gaps[output / outputs_per_kernel]; !gap.empty())
        return gap;
      const std::optional<Bits> got = worst_result(allowed, subject.result, output);
      if (!got)
        return "it depends on an approximate instruction, and needs a GPU";
      if (!wrong_lane(allowed, subject.result, *got)) {
        right_rows.push_back(row);
        return "";
      }
      Wrong wrong = {{subject.program, row}, allowed, *got};
      const Form *form = forms.explaining(wrong.one, *got, mode, true);
      if (form != nullptr && form->is_of_ptxas && stage_of(wrong, output) == "front end")
        form = forms.explaining(wrong.one, *got, mode, false);
      if (form == nullptr) {
        if (!verdict.wrong || complexity_of_row(wrong.one) < complexity_of_row(verdict.wrong->one))
          verdict.wrong = std::move(wrong);
        return "";
      }
      if (verdict.explanation.empty()) {
        verdict.explanation = form->name;
        verdict.first_is_explained = point == 0;
      }
      return form->gives ? "" : "a fault that is already recorded may give anything there";
    };
    for (size_t point = 0; point < subject.points.size(); ++point) {
      const std::string reason = judge(point);
      ++(reason.empty() ? verdict.judged : verdict.unjudged[reason]);
      if (point == 0)
        verdict.why_first_is_unjudged = reason;
    }
    if (verdict.wrong)
      verdict.wrong->right_rows = std::move(right_rows);
  }
  return all;
}

std::string Judge::stage_of(const Wrong &wrong, size_t output) try {
  if (!on_cpu(Choice::usual).gaps[output / outputs_per_kernel].empty())
    return "unknown";
  bool is_always_wrong = true;
  for (const Choice choice : {Choice::usual, Choice::low, Choice::high, Choice::fused}) {
    const Bits got = on_cpu(choice).words[output];
    // ptxas and the GPU are free to choose what the PTX leaves open.
    if (got == wrong.got)
      return "front end";
    is_always_wrong = is_always_wrong && wrong_lane(wrong.allowed, wrong.one.program.result(), got);
  }
  return is_always_wrong ? "front end" : "ptxas";
} catch (const DeviceLost &) {
  return "front end";
}

} // namespace hunt
