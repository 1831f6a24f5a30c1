#include "builder.h"

#include "constants.h"
#include "lib/mpfr/functions.h"
#include "values.h"

#include <utility>

namespace hunt {

Expression Builder::applied(size_t index, const Filler &fill) {
  const Signature &signature = signatures[index];
  const std::optional<Pair> outer = parent;
  made.marks.push_back(index);
  if (outer)
    made.marks.push_back(signatures.size() +
                         signatures.number_of({outer->outer, outer->slot, index}));
  Expression node = signature.blank;
  for (size_t slot = 0; slot < signature.operands.size(); ++slot) {
    parent = {index, slot, 0};
    node.children.push_back(fill(slot, signature.operands[slot]));
  }
  parent = outer;
  return node;
}

Expression Builder::opaque(Type type) {
  std::vector<Type> &operands = made.program.operands;
  if (operands.size() < max_operands) {
    operands.push_back(type);
    return operand_named(operands.size() - 1);
  }
  const auto found = std::find(operands.begin(), operands.end(), type);
  return found != operands.end() ? operand_named(found - operands.begin()) : constant(type);
}

Expression Builder::constant(Value x, int lanes, bool for_front_end) {
  constants.push_back(x);
  if (lanes > 1) {
    const Value high = random.percent(60) ? x : sampled_value(x.format, random, constants);
    if (width(x.format) == 8)
      return call("static_cast<" + type_name({x.format, lanes}) + ">",
                  {constant(round_to(Format::f32, x), lanes, for_front_end)});
    Expression low = constant(x, 1, for_front_end);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): each other packed type has a pair.
    return as_pair(std::move(low), constant(high, 1, for_front_end), x.format).value();
  }
  if (!for_front_end && is_floating(x.format))
    return as_bits(x);
  std::vector<const Expression *> names;
  for (const auto &[name, value] : signatures.macros) {
    if (value.format == x.format && value.bits == (is_floating(x.format) ? magnitude(x) : x.bits))
      names.push_back(&name);
  }
  if (names.empty() || (is_finite(x) && random.percent(85)))
    return as_literal(x);
  const Expression &name = *random.pick(names);
  return is_negative(x) ? call("unary-", {name}) : name;
}

Expression Builder::constant(Value x, int lanes) {
  return constant(x, lanes, random.percent(width(x.format) > 16 ? 70 : 40));
}

Expression Builder::constant(Type type) {
  const Value x = is_plain && random.percent(75) ? random.pick(unit_values(type.format))
                                                 : sampled_value(type.format, random, constants);
  return constant(x, type.lanes);
}

std::optional<Expression> Builder::earlier(const std::vector<Part> &parts, Type type) {
  std::vector<const Expression *> fitting;
  for (const Part &part : parts) {
    if (part.type == type)
      fitting.push_back(&part.expression);
  }
  return fitting.empty() ? std::nullopt : std::optional(*random.pick(fitting));
}

Expression Builder::leaf(Type type) {
  if (std::optional<Expression> again = earlier(leaves, type); again && random.percent(25))
    return *again;
  const bool is_opaque = random.percent(leaves.empty() || type.format == Format::boolean ? 80 : 35);
  leaves.push_back({type, is_opaque ? opaque(type) : constant(type)});
  return leaves.back().expression;
}

size_t Builder::sampled_signature(Type type) {
  if (!theme && is_floating(type.format))
    theme = type;
  const bool stays = theme && !is_floating(type.format) && random.percent(75);
  const std::optional<size_t> index = stays ? taking(*theme, type) : std::nullopt;
  return index ? *index : signatures.sampled(type, is_plain, random);
}

std::optional<size_t> Builder::taking(Type operand, Type result) {
  for (int tries = 0; tries < 16; ++tries) {
    if (const size_t index = signatures.sampled(result, is_plain, random);
        signatures[index].operands[0] == operand)
      return index;
  }
  return {};
}

// Optimisers look for a select of what was compared, or of a function of that.
Expression Builder::arm(Type type, const Part &compared, size_t operations) {
  if (compared.type == type && random.percent(55))
    return compared.expression;
  const std::optional<size_t> index =
      random.percent(50) ? taking(compared.type, type) : std::nullopt;
  if (!index)
    return tree(type, operations);
  return applied(*index, [&](size_t slot, Type operand) {
    return slot == 0 ? compared.expression : leaf(operand);
  });
}

// Optimisers take such an operation on the bits for a floating one.
Expression Builder::through_integer(Format format, size_t operations) {
  const bool is_float = format == Format::f32;
  const Format integer = is_float ? Format::u32 : Format::i64;
  const auto bits_of = [&](Expression x) {
    return call(is_float ? "__float_as_uint" : "__double_as_longlong", {std::move(x)});
  };
  const Bits sign = sign_bit(format);
  const Bits mask = random.pick(std::vector{sign, sign, sign - 1, largest_bits(format) + 1});
  const char *name = random.pick(std::vector{"operator^", "operator&", "operator|"});
  Expression left = bits_of(tree({format}, operations - 1));
  Expression right = constant({integer, mask}, 1, true);
  if (random.percent(30))
    right = call("operator&", {bits_of(leaf({format})), std::move(right)});
  return call(is_float ? "__uint_as_float" : "__longlong_as_double",
              {call(name, {std::move(left), std::move(right)})});
}

// And they narrow an operation between conversions. Gives a plain tree if there is no such chain.
Expression Builder::through_wider(Type type, size_t operations) {
  const Type wide = {random.percent(70) ? Format::f32 : Format::f64};
  const Type narrow = random.percent(50) ? type : signatures.sampled_type(random);
  const std::optional<size_t> narrowing = signatures.cast(type, wide);
  const std::optional<size_t> widening = signatures.cast(wide, narrow);
  const std::optional<size_t> between = taking(wide, wide);
  if (!narrowing || !widening || !between)
    return tree(type, operations);
  const auto widened = [&](size_t slot, Type operand) {
    if (!(operand == wide) || (slot > 0 && random.percent(25)))
      return leaf(operand);
    return applied(*widening, [&](size_t, Type) { return leaf(narrow); });
  };
  return applied(*narrowing, [&](size_t, Type) { return applied(*between, widened); });
}

Expression Builder::tree(Type type, size_t operations) {
  if (std::optional<Expression> shared = earlier(subtrees, type);
      shared && random.percent(operations == 0 ? 30 : 10))
    return *shared;
  if (operations == 0)
    return leaf(type);
  if ((type == Type{Format::f32} || type == Type{Format::f64}) && random.percent(2)) {
    const std::optional<Pair> outer = std::exchange(parent, std::nullopt);
    Expression node = through_integer(type.format, operations);
    parent = outer;
    return node;
  }
  if (random.percent(4))
    return through_wider(type, operations);
  const size_t index = sampled_signature(type);
  const Signature &signature = signatures[index];
  size_t shares[max_operands] = {};
  for (size_t given = 1; given < operations; ++given) {
    const bool needs_condition = given == 1 && signature.blank.kind == Expression::conditional;
    ++shares[needs_condition ? 0 : random.below(signature.operands.size())];
  }
  std::vector<Part> compared;
  Expression node = applied(index, [&](size_t slot, Type operand) {
    if (!compared.empty())
      return arm(operand, compared[slot % compared.size()], shares[slot]);
    Expression child = tree(operand, shares[slot]);
    if (slot == 0 && signature.blank.kind == Expression::conditional &&
        !has_part(child, Expression::carried)) {
      for (const Expression &side : child.children)
        compared.push_back({made.program.type_of(side), side});
      if (random.percent(50))
        std::reverse(compared.begin(), compared.end());
    }
    return child;
  });
  subtrees.push_back({type, node});
  return node;
}

Expression Builder::loop(Type type) {
  Expression count = as_literal(integer(Format::i32, 2 + static_cast<int>(random.below(3))));
  if (random.percent(50))
    count = call("operator&", {opaque({Format::i32}), as_literal(integer(Format::i32, 3))});
  Expression first = tree(type, random.below(2));
  const size_t kept = leaves.size();
  leaves.insert(leaves.end(), 3, {type, {Expression::carried, "x"}});
  Expression next = tree(type, 1 + random.below(3));
  leaves.resize(kept);
  subtrees.clear();
  return {Expression::repeat, "repeat", {std::move(count), std::move(first), std::move(next)}};
}

Expression Builder::counting_loop(Format format) {
  const std::vector<double> steps = {1, 1, 2, 3, 5, 0.5, 0.1};
  // Half of them start where whole numbers stop being exact.
  const Value coarse = power_of_two(format, fraction_bits(format) + 1);
  const Value first = random.percent(50)
                          ? rounded(mpfr_add, coarse, number(format, 2.0 * random.below(8) - 8))
                          : sampled_value(format, random, {});
  const Value step = number(format, random.pick(steps));
  const Value last = rounded(mpfr_fma, step, number(format, 1.0 + random.below(12)), first);
  const bool downward = random.percent(50);
  const auto written = [&](Value value) {
    return constant(downward ? rounded(mpfr_neg, value) : value, 1, true);
  };
  const Expression x = {Expression::carried, "x"};
  // Where a step rounds, known faults make a loop miss its end, and with != it would never stop.
  const bool is_exact = is_zero(first) && mpfr_min_prec(Real(step)) < 4;
  const char *relation = is_exact && random.percent(50) ? "operator!="
                         : random.percent(30)           ? "operator<="
                                                        : "operator<";
  return {Expression::trips,
          "trips",
          {written(first),
           downward ? call(relation, {written(last), x}) : call(relation, {x, written(last)}),
           call("operator+", {x, written(step)})}};
}

Generated Builder::finish(Expression root) {
  made.program.expression = std::move(root);
  return std::move(made);
}

} // namespace hunt
