#include "lib/mpfr/contraction.h"

namespace tiebreak::lib {
namespace {

Value opposite(Value x) { return {x.format, x.bits ^ sign_bit(x.format)}; }

Allowed with_sign(Allowed set, bool negated) {
  for (int i = 0; i < set.count && negated; ++i)
    set.members[i] = opposite(set[i]).bits;
  return set;
}

// Whether the result may be the operand itself, or its opposite, in the result's format.
bool passes(const Allowed &operand, const Allowed &result, bool negated) {
  for (int i = 0; i < operand.count; ++i) {
    const Value x = negated ? opposite(operand[i]) : operand[i];
    if (holds(result.format, x) && contains(result, round_to(result.format, x)))
      return true;
  }
  return false;
}

Allowed product_of(Format format, const Allowed &left, const Allowed &right) {
  static const Operation *const times = find_operation("operator*").operation;
  const Allowed *const factors[] = {&left, &right};
  return answers({{times, format}}, factors);
}

// An operand, or its opposite.
struct Signed {
  const Operands &operands;
  size_t index;
  bool negated;

  Allowed set() const { return with_sign(*operands.sets[index], negated); }
};

void allow_fusing(Allowed &sum, const Signed &unrounded, const Allowed &addend) {
  static const Operation *const fma = find_operation("fma").operation;
  for (const Product &product : *unrounded.operands.products[unrounded.index]) {
    if (product.left.format != sum.format)
      continue;
    const Allowed left = with_sign(product.left, unrounded.negated);
    const Allowed *const sets[] = {&left, &product.right, &addend};
    sum = either(sum, answers({{fma, sum.format}}, sets));
  }
}

bool is_power_of_two(const Allowed &set) { return mpfr_min_prec(Real(set[0])) == 1; }

// The result is an operand times `factor`. If that operand is a product too, and one of the three
// numbers is a power of two, one instruction may multiply them all.
void note_product(Contractible &result, const Signed &operand, const Allowed &factor) {
  const Format format = result.allowed.format;
  for (const auto &[left, right] : *operand.operands.products[operand.index]) {
    if (!is_power_of_two(left) && !is_power_of_two(right) && !is_power_of_two(factor))
      continue;
    if (left.count * right.count * factor.count > 1 || !right.is_listed() || !factor.is_listed())
      result.allowed = not_judged(format);
    Real exact;
    mpfr_mul(exact, Real(with_sign(left, operand.negated)[0]), Real(right[0]), MPFR_RNDN);
    mpfr_mul(exact, exact, Real(factor[0]), MPFR_RNDN);
    result.allowed = either(result.allowed, round_to(format, exact));
  }
  result.products.push_back({operand.set(), factor});
}

void note_product_of_operands(Contractible &result, const Operands &operands) {
  note_product(result, {operands, 0, false}, *operands.sets[1]);
  note_product(result, {operands, 1, false}, *operands.sets[0]);
  result.products.pop_back(); // the same again
}

void allow_fusing_either(Contractible &sum, const Signed &one, const Signed &other) {
  allow_fusing(sum.allowed, one, other.set());
  allow_fusing(sum.allowed, other, one.set());
  const Allowed first = one.set();
  if (same_set(first, other.set()))
    note_product(sum, one, number(first.format, 2));
}

// The power of two that a quotient or a scaling multiplies by, or nothing. One that the format
// lacks takes several multiplications, which we do not follow.
Allowed multiplier(Format format, unsigned effects, Value by) {
  const Value factor = (effects & scaling) != 0 ? scaled(number(format, 1), by) : reciprocal(by);
  const bool is_held = mpfr_regular_p(Real(factor)) != 0;
  if ((effects & scaling) != 0)
    return is_held ? factor : not_judged(format);
  return is_held && is_power_of_two(by) ? factor : Allowed();
}

// Nothing, unless the format holds each member.
Allowed narrowed(Format format, const Allowed &set) {
  Allowed narrow;
  for (int i = 0; i < set.count; ++i) {
    if (!set.is_listed() || !holds(format, set[i]))
      return {};
    narrow = either(narrow, round_to(format, set[i]));
  }
  return narrow;
}

// A wide product of narrow factors that is narrowed again is their narrow product.
void note_narrowed_products(Contractible &result, const std::vector<Product> &wide) {
  for (const auto &[left, right] : wide) {
    const Product narrow = {narrowed(result.allowed.format, left),
                            narrowed(result.allowed.format, right)};
    if (width(left.format) > width(result.allowed.format) && narrow.left.count > 0 &&
        narrow.right.count > 0)
      result.products.push_back(narrow);
  }
}

void inherit_products(Contractible &result, const Call &call, const Operands &operands) {
  constexpr size_t most_products = 16;
  for (size_t i = 0; i < call.operation->operands.size(); ++i) {
    if (operands.products[i]->empty() || !is_floating(operands.sets[i]->format))
      continue;
    for (const bool negated : {false, true}) {
      if (!passes(*operands.sets[i], result.allowed, negated))
        continue;
      for (const Product &product : *operands.products[i])
        result.products.push_back({with_sign(product.left, negated), product.right});
    }
  }
  if (result.products.size() > most_products)
    result = {not_judged(result.allowed.format)};
}

// A cast to an integer's bits and back is no operation, and one may change the sign on the way.
void carry_through_bits(Contractible &result, const Call &call, const Operands &operands) {
  const Format format = result.allowed.format;
  const bool reinterprets = (call.operation->effects & bit_cast) != 0;
  for (size_t i = 0; i < call.operation->operands.size(); ++i) {
    if (!reinterprets && (is_floating(format) || is_floating(operands.sets[i]->format)))
      continue;
    for (const Product &product : *operands.products[i]) {
      if (!is_floating(format))
        result.products.push_back(product);
      if (product.left.format != format)
        continue;
      for (const bool negated : {false, true}) {
        if (passes(product_of(format, product.left, product.right), result.allowed, negated))
          result.products.push_back({with_sign(product.left, negated), product.right});
      }
    }
  }
}

// Whether a call would leave floats of any size in this operand's place, so that a compiler may
// drop it. truncf leaves an integer too, but would round the double behind it.
bool is_idle(const Call &call, const Operands &operands, size_t index, bool negated) {
  const Allowed &operand = *operands.sets[index];
  const bool negative = is_negative(operand[0]);
  for (const Value size :
       {signed_value(Format::f32, negative, 1), extreme(Format::f32, negative)}) {
    const Allowed probe = round_to(operand.format, size);
    const Allowed *sets[max_operands] = {};
    for (size_t i = 0; i < call.operation->operands.size(); ++i) {
      const bool is_it = !operands.doubles[i]->empty() && same_set(*operands.sets[i], operand);
      sets[i] = is_it ? &probe : operands.sets[i];
    }
    if (!passes(probe, answers(call, sets), negated))
      return false;
  }
  return true;
}

void inherit_doubles(Contractible &result, const Call &call, const Operands &operands,
                     size_t index) {
  const bool is_from_bits = !is_floating(operands.sets[index]->format);
  const bool is_to_bits = !is_floating(result.allowed.format);
  if (is_from_bits != is_to_bits && (call.operation->effects & bit_cast) == 0)
    return;
  for (const Bits bits : *operands.doubles[index]) {
    const Value wide = {Format::f64, bits};
    if (is_to_bits) {
      result.doubles.insert(bits);
      continue;
    }
    for (const bool negated : {false, true}) {
      if (passes(round_to(Format::f32, wide), result.allowed, negated) &&
          (is_from_bits || is_idle(call, operands, index, negated)))
        result.doubles.insert(negated ? opposite(wide).bits : bits);
    }
  }
}

void merge_casts(Contractible &result, const Call &call, const Operands &operands) {
  const Format format = result.allowed.format;
  const Allowed &source = *operands.sets[0];
  const bool converts = (call.operation->effects & conversion) != 0 && is_floating(source.format);
  if (converts && (format == Format::clang_f16 || format == Format::clang_bf16)) {
    for (const Bits bits : *operands.doubles[0])
      result.allowed = either(result.allowed, round_to(format, Value{Format::f64, bits}));
    return;
  }
  if (converts && source.format == Format::f64 && format == Format::f32)
    result.doubles.insert(source.members, source.members + source.count);
  for (size_t i = 0; i < call.operation->operands.size(); ++i)
    inherit_doubles(result, call, operands, i);
}

} // namespace

void contract(Contractible &result, const Call &call, const Operands &operands) {
  const unsigned effects = call.operation->effects;
  const Format format = result.allowed.format;
  const Allowed *const *sets = operands.sets;
  merge_casts(result, call, operands);
  carry_through_bits(result, call, operands);
  if (!is_floating(format))
    return;
  if ((effects & product) != 0)
    note_product_of_operands(result, operands);
  if ((effects & (quotient | scaling)) != 0) {
    if (const Allowed factor = multiplier(format, effects, (*sets[1])[0]); factor.count > 0)
      note_product(result, {operands, 0, false}, factor);
  }
  if ((effects & (sum | difference)) != 0)
    allow_fusing_either(result, {operands, 0, false}, {operands, 1, (effects & difference) != 0});
  if ((effects & multiply_add) != 0) {
    if (is_zero((*sets[2])[0]))
      note_product_of_operands(result, operands);
    if (is_zero((*sets[0])[0]) || is_zero((*sets[1])[0]))
      allow_fusing(result.allowed, {operands, 2, false}, product_of(format, *sets[0], *sets[1]));
    for (const size_t factor : {0, 1}) {
      if (const Value unit = (*sets[1 - factor])[0]; magnitude(unit) == number(format, 1).bits)
        allow_fusing_either(result, {operands, factor, is_negative(unit)}, {operands, 2, false});
    }
  }
  if ((effects & conversion) != 0 && is_floating(sets[0]->format))
    note_narrowed_products(result, *operands.products[0]);
  if ((effects & inner_sum) != 0 && !operands.products[0]->empty())
    result.allowed = not_judged(format);
  inherit_products(result, call, operands);
}

} // namespace tiebreak::lib
