// Comparing, classifying and selecting.

#include "instructions/floating.h"

namespace ptxrun {
namespace {

template <class T> unsigned relation(T a, T b) { return a < b ? Less : a == b ? Equal : Greater; }

bool compare_integers(const Step &step, int /*lane*/) {
  const int width = step.width();
  const unsigned found = step.type().is_signed()
                             ? relation(sign_extend(step.a(), width), sign_extend(step.b(), width))
                             : relation(step.a(), step.b());
  return (step.form().comparison & found) != 0;
}

unsigned float_relation(const Lane &x) {
  if (x.format.is_nan(x.a) || x.format.is_nan(x.b))
    return Unordered;
  return relation(mpfr_cmp(x.real(x.a), x.real(x.b)), 0);
}

bool compare_floats(const Step &step, int lane) {
  return (step.form().comparison &
          float_relation(lane_of(step.form(), lane, step.a(), step.b()))) != 0;
}

bool combine(const Step &step, bool holds) {
  const Logic logic = step.form().logic;
  if (logic == Logic::None)
    return holds;
  const bool c = (step.c() != 0) != step.instruction->source_negated;
  return logic == Logic::And ? holds && c : logic == Logic::Or ? holds || c : holds != c;
}

using Comparer = bool (*)(const Step &, int);

template <Comparer Compare> void set_predicates(Step &step) {
  const bool holds = Compare(step, 0);
  const bool first = combine(step, holds);
  if (step.instruction->results[1])
    step.set(combine(step, step.type().lanes == 2 ? Compare(step, 1) : !holds), 1);
  step.set(first);
}

template <Comparer Compare> void set_value(Step &step) {
  const Type &to = *step.form().first_type;
  const int lane_width = to.width / step.type().lanes;
  const Bits truth = to.format ? to.format->one() : low_bits(lane_width);
  Bits result = 0;
  for (int lane = 0; lane < step.type().lanes; ++lane)
    result |= Compare(step, lane) ? truth << (lane * lane_width) : 0;
  step.set(result);
}

template <bool (Format::*Is)(Bits) const, bool Wanted = true> void test(Step &step) {
  step.set((step.type().format->*Is)(step.a()) == Wanted);
}

// Unlike C's isnormal, this holds for zero.
void test_normal(Step &step) {
  const Format &format = *step.type().format;
  step.set(format.is_finite(step.a()) && !format.is_subnormal(step.a()));
}

void select_by_sign(Step &step) {
  const bool first =
      step.type().format
          ? (float_relation(lane_of(step.form(), 0, step.c())) & (Greater | Equal)) != 0
          : sign_extend(step.c(), 32) >= 0;
  step.set(first ? step.a() : step.b());
}

} // namespace

Rows comparison_rows() {
#define INTEGER_SETP(logic)                                                                        \
  "setp<order>" logic "<int> setp{.lo,.ls,.hi,.hs}" logic "{.u16,.u32,.u64} setp{.eq,.ne}" logic   \
  "<bits>"
  return {
      {INTEGER_SETP(""), "P=TT", set_predicates<compare_integers>},
      {INTEGER_SETP("<logic>"), "P=TTn", set_predicates<compare_integers>},
      {"setp<compare>{.f32,.ftz.f32,.f64,.f16x2,.ftz.f16x2,.bf16x2}", "P=TT",
       set_predicates<compare_floats>},
      {"setp<compare><logic>{.f32,.ftz.f32,.f64,.f16x2,.ftz.f16x2,.bf16x2}", "P=TTn",
       set_predicates<compare_floats>},
      {"setp<compare>{.f16,.ftz.f16,.bf16}", "p=TT", set_predicates<compare_floats>},
      {"setp<compare><logic>{.f16,.ftz.f16,.bf16}", "p=TTn", set_predicates<compare_floats>},
      {"set<order>{.u32,.s32,.f32}<int>", "D=TT", set_value<compare_integers>},
      {"set<compare><ftz>{.u32,.s32,.f32}.f32 set<compare>{.u32,.s32,.f32}.f64 "
       "set<compare><ftz>{.f16.f16,.f16.f32,.u16.f16,.u32.f16,.f16x2.f16x2,.u32.f16x2} "
       "set<compare>{.bf16.bf16,.bf16.f32,.u16.bf16,.u32.bf16,.bf16x2.bf16x2,.u32.bf16x2}",
       "D=TT", set_value<compare_floats>},
      {"testp.finite{.f32,.f64}", "p=T", test<&Format::is_finite>},
      {"testp.infinite{.f32,.f64}", "p=T", test<&Format::is_infinite>},
      {"testp.number{.f32,.f64}", "p=T", test<&Format::is_nan, false>},
      {"testp.notanumber{.f32,.f64}", "p=T", test<&Format::is_nan>},
      {"testp.subnormal{.f32,.f64}", "p=T", test<&Format::is_subnormal>},
      {"testp.normal{.f32,.f64}", "p=T", test_normal},
      {"selp<int> selp<bits> selp{.f32,.f64}", "T=TTp",
       [](Step &s) { s.set(s.c() ? s.a() : s.b()); }},
      {"slct{.b32,.u32,.s32,.f32,.b64,.u64,.s64,.f64}.s32 "
       "slct<ftz>{.b32,.u32,.s32,.f32,.b64,.u64,.s64,.f64}.f32",
       "D=DDT", select_by_sign},
  };
}

} // namespace ptxrun
