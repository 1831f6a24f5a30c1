// Evaluates a tree on sets: a rule is applied to each member of its operands' sets, and the
// results are united.

#include "expression/expression.h"

#include <algorithm>

namespace audit {
namespace {

struct Lane {
  Allowed allowed;
  // Of a floating product, which a sum may take unrounded. Otherwise they have no format.
  Allowed factors[2] = {};
};

// A scalar has one lane, which stands for all the lanes of a packed operand beside it.
using Term = std::vector<Lane>;

const Lane &lane_of(const Term &term, size_t index) {
  if (term.size() != 1 && index >= term.size())
    throw Complaint("a packed value has too few lanes");
  return term[term.size() == 1 ? 0 : index];
}

// A set's members; of its NaNs, enough to show whether sign, kind or payload matter.
struct Members {
  Value values[6];
  int count = 0;

  explicit Members(const Allowed &set) {
    if (set.ulps > 0)
      throw Complaint("an inexact result is used further: add a rule for the whole expression");
    add(set, set.first);
    if (set.kind == Allowed::all && set.format() == Format::boolean)
      add(set, boolean(true));
    else if (set.second.bits != set.first.bits)
      add(set, set.second);
  }

  void add(const Allowed &set, Value x) {
    const Format format = x.format;
    if (set.kind == Allowed::pattern || !is_nan(x)) {
      values[count++] = x;
      return;
    }
    const Bits quiet = quiet_nan_bits(format);
    const Bits signalling =
        has(format, tiebreak::layout::has_infinity) ? largest_bits(format) + 2 : quiet;
    const bool any = set.kind != Allowed::nan_kind;
    const Bits first = any || (x.bits & quiet_bit(format)) != 0 ? quiet : signalling;
    values[count++] = {format, first};
    values[count++] = {format, first | sign_bit(format)};
    values[count++] = {format, any ? signalling : first | (quiet_bit(format) - 1)};
  }
};

template <class Function>
Allowed over_sets(const Function &function, const Allowed *sets, size_t count, Value *chosen,
                  size_t next = 0) {
  if (next == count)
    return function(chosen[0], chosen[1], chosen[2], chosen[3]);
  const Members members(sets[next]);
  Allowed all;
  for (int i = 0; i < members.count; ++i) {
    chosen[next] = members.values[i];
    const Allowed one = over_sets(function, sets, count, chosen, next + 1);
    all = i == 0 ? one : either(all, one);
  }
  const bool unknown = sets[next].kind == Allowed::all && sets[next].format() != Format::boolean;
  return unknown ? anything(all.format()) : all;
}

template <class Function, class... Sets> Allowed over(const Function &function, Sets... operands) {
  const Allowed sets[] = {operands...};
  Value chosen[4] = {};
  return over_sets(function, sets, sizeof...(operands), chosen);
}

Allowed converted(Format format, const Allowed &set) {
  if (set.format() == format)
    return forgetting_payload(set);
  return over([format](Value x, Value, Value, Value) { return cast(format, x); }, set);
}

// product * (-1)^negate_product + addend * (-1)^negate_addend, rounded once, is allowed too.
void allow_fusing(Allowed &sum, const Lane &product, const Lane &addend, bool negate_product,
                  bool negate_addend) {
  const Format format = sum.format();
  if (product.factors[0].format() != format)
    return;
  const auto fused = [&](Value a, Value b, Value c, Value) -> Allowed {
    return rounded(mpfr_fma, negate_product ? rounded(mpfr_neg, a) : a, b,
                   negate_addend ? rounded(mpfr_neg, c) : c);
  };
  sum = either(
      sum, over(fused, product.factors[0], product.factors[1], converted(format, addend.allowed)));
}

Lane choose(const Allowed &condition, const Lane &if_true, const Lane &if_false) {
  const Format first = if_true.allowed.format();
  const Format second = if_false.allowed.format();
  const Format format = first == second ? first : common_format(first, second);
  if (condition.kind == Allowed::all)
    return {either(converted(format, if_true.allowed), converted(format, if_false.allowed))};
  return {converted(format, is_zero(condition.first) ? if_false.allowed : if_true.allowed)};
}

Lane apply(const Node &node, const Lane *const *operands) {
  if (node.kind == Node::conditional)
    return choose(operands[0]->allowed, *operands[1], *operands[2]);
  if (node.kind == Node::cast && node.function.type(1) == operands[0]->allowed.format())
    return {forgetting_payload(operands[0]->allowed),
            {operands[0]->factors[0], operands[0]->factors[1]}};

  Allowed sets[4];
  Value chosen[4] = {};
  for (size_t i = 0; i < node.children.size(); ++i)
    sets[i] = operands[i]->allowed;
  Lane result = {over_sets(node.function, sets, node.children.size(), chosen)};
  const Format format = result.allowed.format();
  if (!is_floating(format))
    return result;
  if (node.kind == Node::multiply) {
    result.factors[0] = converted(format, sets[0]);
    result.factors[1] = converted(format, sets[1]);
  } else if (node.kind == Node::negate && operands[0]->factors[0].format() == format) {
    result.factors[0] = over(node.function, operands[0]->factors[0]);
    result.factors[1] = operands[0]->factors[1];
  } else if (node.kind == Node::add || node.kind == Node::subtract) {
    allow_fusing(result.allowed, *operands[0], *operands[1], false, node.kind == Node::subtract);
    allow_fusing(result.allowed, *operands[1], *operands[0], node.kind == Node::subtract, false);
  }
  return result;
}

Term evaluate_term(const Node &node, const std::vector<Term> &operands) {
  if (node.kind == Node::constant)
    return {{node.value}};
  if (node.kind == Node::operand) {
    if (node.index >= operands.size())
      throw Complaint("an operand is missing");
    return operands[node.index];
  }
  std::vector<Term> terms(node.children.size() - (node.kind == Node::formula ? 1 : 0));
  size_t lanes = 1;
  for (size_t i = 0; i < terms.size(); ++i) {
    terms[i] = evaluate_term(node.children[i], operands);
    lanes = std::max(lanes, terms[i].size());
  }
  if (node.kind == Node::formula)
    return evaluate_term(node.children.back(), terms);
  if (node.kind == Node::lane)
    return {lane_of(terms[0], node.index)};
  Term result;
  if (node.kind == Node::pack) {
    for (const Term &term : terms)
      result.insert(result.end(), term.begin(), term.end());
    return result;
  }
  for (size_t lane = 0; lane < lanes; ++lane) {
    const Lane *in_lane[4] = {};
    for (size_t i = 0; i < terms.size(); ++i)
      in_lane[i] = &lane_of(terms[i], lane);
    result.push_back(apply(node, in_lane));
  }
  return result;
}

} // namespace

Allowed evaluate(const Node &operation, const std::vector<Value> &operands) {
  std::vector<Term> terms;
  terms.reserve(operands.size());
  for (const Value x : operands)
    terms.push_back({{same_bits(x)}});
  const Term result = evaluate_term(operation, terms);
  const Allowed &first = lane_of(result, 0).allowed;
  for (const Lane &lane : result) {
    if (!same_set(lane.allowed, first))
      throw Complaint("the result's lanes differ, and a case wants one value of them all");
  }
  return first;
}

} // namespace audit
