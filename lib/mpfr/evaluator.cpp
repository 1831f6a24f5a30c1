// A rule is applied to each member of its operands' sets, and the results are united.

#include "lib/mpfr/evaluator.h"

#include "lib/mpfr/contraction.h"

namespace tiebreak::lib {
namespace {

struct Lane : Contractible {
  bool computed = false; // by an operation, and not given
};

using Term = std::vector<Lane>;

const Lane &lane_of(const Term &term, size_t index) {
  if (term.size() != 1 && index >= term.size())
    throw Complaint("a packed value has too few lanes");
  return term[term.size() == 1 ? 0 : index];
}

// Whether a condition allows this truth value in some lane.
bool may_be(bool truth, const Term &condition) {
  for (const Lane &lane : condition) {
    for (int i = 0; i < lane.allowed.count; ++i) {
      if (!lane.allowed.is_listed() || is_zero(lane.allowed[i]) != truth)
        return true;
    }
  }
  return false;
}

// Whether the operand after the `earlier` ones may be evaluated.
bool reaches_next(const Expression &node, const std::vector<Term> &earlier) {
  if (earlier.empty())
    return true;
  if (node.kind == Expression::conditional)
    return may_be(earlier.size() == 1, earlier[0]);
  const bool is_and = node.name == "operator&&";
  return (!is_and && node.name != "operator||") || may_be(is_and, earlier[0]);
}

Term single(const Allowed &set) { return {{{set}}}; }

class Evaluator {
public:
  explicit Evaluator(Mode of_build) : mode(of_build) {}

  Term term_of(const Expression &node, const std::vector<Term> &operands) {
    if (node.kind == Expression::literal)
      return single(literal_value(node.name, MPFR_RNDN));
    if (node.kind == Expression::inexact_literal)
      return single(
          either(literal_value(node.name, MPFR_RNDD), literal_value(node.name, MPFR_RNDU)));
    if (node.kind == Expression::carried) {
      if (carried.empty())
        throw NoRule("no rule for x outside a loop");
      return carried.back();
    }
    if (node.kind == Expression::repeat || node.kind == Expression::trips)
      return looped(node, operands);
    if (node.kind == Expression::operand) {
      if (static_cast<size_t>(node.name[0] - 'a') >= operands.size())
        throw NoRule("no rule for " + node.name + ", which is not an operand");
      return operands[node.name[0] - 'a'];
    }
    std::vector<Term> terms;
    terms.reserve(node.children.size());
    size_t lanes = 1;
    for (const Expression &child : node.children) {
      const bool is_reached = reaches_next(node, terms);
      const bool was_undefined = undefined;
      terms.push_back(term_of(child, operands));
      undefined = is_reached ? undefined : was_undefined;
      lanes = terms.back().size() > lanes ? terms.back().size() : lanes;
    }
    if (node.kind == Expression::call)
      return called(node, terms, lanes);
    if (node.kind == Expression::lane)
      return {lane_of(terms[0], std::string("xyzw").find(node.name))};
    Term result;
    for (size_t i = 0; node.kind == Expression::pack && i < terms.size(); ++i)
      result.insert(result.end(), terms[i].begin(), terms[i].end());
    for (size_t i = 0; node.kind == Expression::conditional && i < lanes; ++i)
      result.push_back(choose(lane_of(terms[0], i), lane_of(terms[1], i), lane_of(terms[2], i)));
    if (result.empty())
      throw NoRule("no rule for {}");
    return result;
  }

  // Whether the mode promises nothing of some part of the expression.
  bool waived = false;
  // Whether some part that is evaluated has no defined result.
  bool undefined = false;

private:
  // A loop that may run for long, or whose count is open, may not end for all that we know.
  Term looped(const Expression &node, const std::vector<Term> &operands) {
    constexpr int most_trips = 32;
    const bool counts = node.kind == Expression::trips;
    carried.push_back(term_of(node.children[counts ? 0 : 1], operands));
    const Allowed count = counts ? Allowed() : term_of(node.children[0], operands)[0].allowed;
    undefined |= !counts && (!count.is_listed() || count.count > 1);
    const auto goes_on = [&](int done) {
      if (!counts)
        return less(integer(Format::i32, done), count[0]);
      const Term condition = term_of(node.children[1], operands);
      undefined |= may_be(true, condition) && may_be(false, condition);
      return may_be(true, condition);
    };
    int done = 0;
    for (; !undefined && goes_on(done); undefined |= ++done > most_trips) {
      Term next = term_of(node.children[2], operands);
      carried.back() = std::move(next);
    }
    Term result = counts ? single(integer(Format::i32, done)) : std::move(carried.back());
    carried.pop_back();
    for (Lane &lane : result)
      lane.allowed = forgetting_payload(lane.allowed);
    return result;
  }

  Term called(const Expression &node, std::vector<Term> &terms, size_t lanes) {
    Format formats[max_operands] = {};
    for (size_t i = 0; i < terms.size(); ++i)
      formats[i] = terms[i][0].allowed.format;
    const Call call = {overload_for(node.callee, formats)};
    for (size_t i = 0; i < terms.size(); ++i) {
      for (Lane &lane : terms[i])
        convert(lane, call.format_of(call.operation->operands[i]));
    }
    if (!node.formula.empty())
      return term_of(node.formula[0], terms);
    Term result(lanes);
    for (size_t lane = 0; lane < result.size(); ++lane) {
      const Lane *in_lane[max_operands] = {};
      for (size_t i = 0; i < terms.size(); ++i)
        in_lane[i] = &lane_of(terms[i], lane);
      result[lane] = applied(call, in_lane);
    }
    // A comparison of packed values must hold in every lane.
    for (; result.size() > 1 && result[0].allowed.format == Format::boolean; result.pop_back())
      result[0] = choose(result[0], result.back(), {{boolean(false)}});
    return result;
  }

  Lane choose(Lane condition, Lane if_true, Lane if_false) {
    const Format first = if_true.allowed.format;
    const Format second = if_false.allowed.format;
    const Format format = first == second ? first : common_format(first, second);
    convert(condition, Format::boolean);
    convert(if_true, format);
    convert(if_false, format);
    Lane result = {{}, true};
    for (const bool truth : {true, false}) {
      const Lane &arm = truth ? if_true : if_false;
      if (condition.allowed.is_listed() && !contains(condition.allowed, boolean(truth)))
        continue;
      result.allowed = either(result.allowed, arm.allowed);
      result.products.insert(result.products.end(), arm.products.begin(), arm.products.end());
      result.doubles.insert(arm.doubles.begin(), arm.doubles.end());
    }
    result.allowed = in_mode(forgetting_payload(result.allowed), flushed, true);
    return result;
  }

  void convert(Lane &lane, Format format) {
    static const Operation *const cast = find_operation("static_cast<f64>").operation;
    const Lane *operand = &lane;
    if (format != Format::none && format != lane.allowed.format)
      lane = applied({{cast, format}}, &operand);
  }

  Lane applied(const Call &call, const Lane *const *operands) {
    const unsigned effects = call.operation->effects;
    if ((effects & conversion) != 0 && call.type == operands[0]->allowed.format) {
      Lane same = *operands[0];
      same.allowed = forgetting_payload(same.allowed);
      return same;
    }
    Allowed sets[max_operands];
    Operands given = {};
    for (size_t i = 0; i < call.operation->operands.size(); ++i) {
      sets[i] = in_mode(operands[i]->allowed, effects, false);
      given.sets[i] = &sets[i];
      given.products[i] = &operands[i]->products;
      given.doubles[i] = &operands[i]->doubles;
      waived |= mode.rewrites && operands[i]->computed && is_floating(sets[i].format);
    }
    // A literal that is converted is still given.
    Lane result = {{answers(call, given.sets)},
                   (effects & conversion) == 0 || operands[0]->computed};
    undefined |= result.allowed.kind == Allowed::all;
    if (mode.fuses && result.allowed.is_listed())
      contract(result, call, given);
    result.allowed = in_mode(result.allowed, effects, true);
    return result;
  }

  // An operand or a result, with what the mode may put in its place. PTX does not say whether a
  // result is flushed before or after rounding, so the least normal one may go too.
  Allowed in_mode(const Allowed &set, unsigned effects, bool is_result) {
    if (!mode.flushes && !mode.approximates && !mode.rewrites)
      return set;
    Allowed wider = set;
    const Format format = set.format;
    const bool flushes = mode.flushes && (effects & flushed) != 0 &&
                         exponent_bits(format) == exponent_bits(Format::f32);
    waived |= mode.approximates && (effects & approximated) != 0 && is_floating(format);
    for (int i = 0; i < set.count && is_floating(format) && set.is_listed(); ++i) {
      const Value x = set[i];
      if (flushes && magnitude(x) < min_normal_bits(format) + (is_result ? 1 : 0))
        wider = either(wider, within(set.ulps, signed_value(format, is_negative(x), 0)));
      if (mode.rewrites && is_zero(x) && is_result)
        wider = either(wider, within(set.ulps, signed_value(format, !is_negative(x), 0)));
      waived |= mode.rewrites && (!is_finite(x) || (x.bits == sign_bit(format) && !is_result));
    }
    return wider;
  }

  Mode mode;
  std::vector<Term> carried; // the x of each loop that is being evaluated
};

} // namespace

Lanes evaluate(const Expression &expression, const std::vector<Lanes> &operands, Mode mode) {
  std::vector<Term> terms(operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    for (const Allowed &lane : operands[i])
      terms[i].push_back({{lane}});
  }
  Evaluator evaluator(mode);
  Lanes result;
  for (const Lane &lane : evaluator.term_of(expression, terms)) {
    const Format format = lane.allowed.format;
    result.push_back(evaluator.waived      ? not_judged(format)
                     : evaluator.undefined ? anything(format)
                                           : lane.allowed);
  }
  return result;
}

} // namespace tiebreak::lib
