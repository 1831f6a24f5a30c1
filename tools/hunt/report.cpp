#include "report.h"

#include "channel.h"
#include "constants.h"
#include "lib/source.h"
#include "lib/text.h"
#include "signatures.h"
#include "simplifications.h"

#include <set>

namespace hunt {
namespace {

void field(const std::string &name, const std::string &value) { send({"field", name, value}); }

// It waits, so that what `tiebreak hunt` makes of the find is known before the next.
void end_find() {
  send({"find"});
  receive();
}

const char *symptom_of(Value got, const Allowed &wanted) {
  if (!is_floating(got.format))
    return "wrong value";
  if (is_nan(got) || is_nan(wanted[0]))
    return !is_nan(got) ? "lost NaN" : is_nan(wanted[0]) ? "wrong NaN" : "stray NaN";
  return magnitude(got) == magnitude(wanted[0]) ? "wrong sign" : "wrong value";
}

void describe(const Case &one, const Lanes &allowed, int lane) {
  const Expression &whole = one.program.expression;
  std::set<std::string> families;
  walk(whole, [&](const Expression &node) {
    const bool is_operation = &node == &whole || !is_leaf(node);
    if (is_operation)
      families.insert(family_of(node));
    return is_operation;
  });
  if (one.program.is_on_vectors())
    families.insert("vector");
  for (const std::string &family : families)
    field("operations", family);
  field("case", id_of(one));
  field("cost", std::to_string(cost_of(one.program)));
  field("suite_case", suite_case(one, allowed));

  const Type result = one.program.result();
  const int bytes = (width(result.format) + 7) / 8;
  field("want", text_of(in_lane(allowed, lane)) +
                    (result.lanes > 1 ? " in lane " + std::to_string(lane) : ""));
  field("result_type", type_name(result));
  field("offset", std::to_string(lane * bytes));
  field("size", std::to_string(bytes));
  field("filling", hex(filling));
  if (result.format != Format::boolean && width(result.format) % 8 != 0)
    field("ending", "got &= " + hex(low_bits(width(result.format))) + ";");
  field("ending", "return " + in_cpp(in_lane(allowed, lane)) + " ? 0 : 1;");
}

struct Confirmed {
  Wrong wrong;
  std::string stage;
};

// The case alone, if it has a wrong result there.
std::optional<Confirmed> wrong_alone(const Bench &bench, const Case &one, const Source &source,
                                     const Build &build) {
  Subject subject = {one.program, one.program.result()};
  subject.points.push_back(
      {one.row, allowed_at(one.program.expression, one, bench.toolchain.mode)});
  if (build.status != Build::ok)
    return {};
  Judge judge(source, build, bench.on_gpu);
  const std::optional<Wrong> wrong = judge.verdicts({&subject}, {}, bench.toolchain.mode)[0].wrong;
  if (!wrong)
    return {};
  return Confirmed{*wrong, judge.stage_of(*wrong, 0)};
}

std::string known_as(const Bench &bench, const Wrong &wrong, const std::string &stage) {
  const Form *form =
      bench.forgotten.explaining(wrong.one, wrong.got, bench.toolchain.mode, stage != "front end");
  return form != nullptr ? form->name : "";
}

void describe_wrong(const Bench &bench, const Wrong &wrong, const std::string &stage) {
  const Type result = wrong.one.program.result();
  const int lane = wrong_lane(wrong.allowed, result, wrong.got).value_or(0);
  const Value got = lane_of(result, wrong.got, lane);
  describe(wrong.one, wrong.allowed, lane);
  field("symptom", symptom_of(got, in_lane(wrong.allowed, lane)));
  field("got", text_of(got, true));
  field("stage", stage);
  field("known_as", known_as(bench, wrong, stage));
}

} // namespace

bool report_if_confirmed(const Bench &bench, const Wrong &wrong) {
  const Source source = standalone_source(wrong.one);
  const Build build = bench.compile(source);
  const std::optional<Confirmed> alone = wrong_alone(bench, wrong.one, source, build);
  if (!alone)
    return false;
  std::string right_rows;
  for (const Row &row : wrong.right_rows) {
    for (const Bits operand : row)
      right_rows += std::to_string(operand) + " ";
  }
  send({"right", right_rows});
  describe_wrong(bench, alone->wrong, alone->stage);
  field("source", source.text);
  field("ptx", ptx_in(build.ptx_holder));
  end_find();
  return true;
}

void report_unconfirmed(const Bench &bench, const Wrong &reduced, const Wrong &first,
                        const Sighting &where) {
  describe_wrong(bench, reduced,
                 Judge(where.source, where.build, bench.on_gpu).stage_of(first, where.output));
  field("source", standalone_source(reduced.one).text);
  field("batch", "// Here, out[" + std::to_string(where.output) + "] was wrong for " +
                     id_of(first.one) + "\n" + where.source.text);
  end_find();
}

void report_rejection(const Bench &bench, const Case &one, const Build &failure) {
  const Source source = standalone_source(one);
  const bool is_confirmed = bench.compile(source).status == Build::rejected;
  const Lanes allowed = allowed_at(one.program.expression, one, bench.toolchain.mode);
  const Subject subject = {one.program, one.program.result(), {{one.row, allowed}}};
  describe(one, allowed, 0);
  field("stage", "compile");
  field("symptom", failure.diagnostic);
  field("source", source.text);
  if (!is_confirmed)
    field("batch", batch_source({&subject}).text);
  end_find();
}

void report_batch(const std::string &stage, const std::string &diagnostic, const Source &source) {
  field("stage", stage);
  field("symptom", diagnostic);
  field("batch", source.text);
  end_find();
}

Outcome outcome_alone(const Bench &bench, const Case &one) {
  const Source source = standalone_source(one);
  const Build build = bench.compile(source);
  if (build.status != Build::ok)
    return {build.status == Build::rejected ? "rejected" : "unavailable"};
  const std::optional<Confirmed> alone = wrong_alone(bench, one, source, build);
  if (!alone)
    return {"right"};
  return {"wrong", known_as(bench, alone->wrong, alone->stage)};
}

} // namespace hunt
