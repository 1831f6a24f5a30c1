#include "signatures.h"

#include "lib/mpfr/rules.h"

namespace hunt {
namespace {

// Any other family has the weight 1.
constexpr struct {
  const char *family;
  double weight;
} favourites[] = {{"?:", 18},
                  {"compare", 14},
                  {"static_cast<T>", 8},
                  {"unary-", 7},
                  {"operator+", 6},
                  {"operator-", 5},
                  {"operator*", 6},
                  {"operator/", 2},
                  {"fabsf", 5},
                  {"fminf", 10},
                  {"fmaf", 3},
                  {"copysignf", 3},
                  {"__saturatef", 2},
                  {"__fadd_rn", 2},
                  {"__fmul_rn", 2},
                  {"__fmaf_rn", 3},
                  {"__fma_rn", 3},
                  {"__hmin", 8},
                  {"__habs", 4},
                  {"__hfma", 3},
                  {"isnan", 1.5},
                  {"floorf", 1.5},
                  {"rintf", 1.5},
                  {"truncf", 1.5},
                  {"sqrtf", 1.5},
                  {"unary+", 0.2},
                  {"beside", 12},
                  {"elementwise_min", 4},
                  {"elementwise_minnum", 4},
                  {"elementwise_minimum", 2},
                  {"elementwise_maximum", 2},
                  {"elementwise_abs", 4},
                  {"elementwise_copysign", 3},
                  {"elementwise_fma", 3}};

double weight_of(const std::string &family) {
  for (const auto &favourite : favourites) {
    if (family == favourite.family)
      return favourite.weight;
  }
  return 1;
}

double weight_of(Type type) {
  const Format format = type.format;
  if (!is_floating(format))
    return format == Format::boolean                        ? 10
           : format == Format::i32 || format == Format::u32 ? 3
                                                            : 0.7;
  if (width(format) == 16)
    return format == Format::f16 || format == Format::clang_f16 ? 7 : 5;
  return type.lanes > 1 || width(format) == 8 ? 0.5 : format == Format::f32 ? 30 : 16;
}

Expression blank_call(const std::string &name, size_t operand_count) {
  Expression blank = call(name, std::vector<Expression>(operand_count));
  blank.children.clear();
  return blank;
}

// Exact means that the table gives answers at ordinary operands too, and with no tolerance.
bool is_exact(const Signature &signature, const Mode &mode) try {
  bool is_listed = false;
  for (const double x : {0.625, 1.75}) {
    Expression applied = signature.blank;
    std::vector<Lanes> operands;
    for (const Type type : signature.operands) {
      applied.children.push_back(operand_named(operands.size()));
      operands.emplace_back(type.lanes, is_floating(type.format) ? number(type.format, x)
                                                                 : integer(type.format, 1));
    }
    const Allowed answer = evaluate(applied, operands, mode)[0];
    is_listed = is_listed || (answer.is_listed() && answer.ulps == 0);
  }
  return is_listed;
} catch (const Complaint &) {
  return false;
}

} // namespace

std::string family_of(const Expression &node) {
  if (node.kind != Expression::call)
    return node.kind == Expression::conditional ? "?:"
           : node.kind == Expression::lane      ? "lane"
                                                : node.name;
  const Operation *first = node.callee.operation;
  if (first->result.format == Format::boolean && first->family == 'T' &&
      first->operands.size() == 2 && first->operands[0].generic)
    return "compare";
  while (first != all_operations().data() && first[-1].row == first->row)
    --first;
  return first->name;
}

std::string Signature::text() const {
  std::string list;
  for (const Type type : operands)
    list += (list.empty() ? "" : ", ") + type_name(type);
  const std::string name = blank.kind == Expression::call   ? blank.name
                           : blank.kind == Expression::lane ? "." + blank.name
                                                            : family_of(blank);
  return type_name(result) + " " + name + "(" + list + ")";
}

Signatures::Signatures(const Toolchain &toolchain) : types(toolchain.types()) {
  const Type condition = {Format::boolean};
  for (const Type type : types) {
    add({{Expression::conditional, ""}, type, {condition, type, type}}, toolchain.mode);
    for (const char *lane : {"x", "y"}) {
      if (type.lanes > 1 && width(type.format) > 8)
        add({{Expression::lane, lane}, {type.format}, {type}}, toolchain.mode);
    }
    if (is_floating(type.format) && toolchain.is_for_vectors)
      add({blank_call("beside", 2), type, {type, type}}, toolchain.mode);
    for (const char *copy : {"via_memory", "via_call"}) {
      if (is_floating(type.format) && !toolchain.is_for_vectors)
        add({blank_call(copy, 1), type, {type}}, toolchain.mode);
    }
    for (const Type from : types) {
      if (has_cast(type, from))
        add({blank_call("static_cast<" + type_name(type) + ">", 1), type, {from}}, toolchain.mode);
    }
  }
  for (const Operation &operation : all_operations()) {
    if (!operation.is_ours && (operation.result.generic || operation.result.format != Format::none))
      add_operation(operation, toolchain);
  }
  weigh();
  for (Signature &signature : all) {
    signature.first_pair = pairs;
    for (const Type operand : signature.operands)
      pairs += giving(operand).size();
  }
}

void Signatures::add_operation(const Operation &operation, const Toolchain &toolchain) {
  const bool is_operator =
      contains(operation.name, "operator") || contains(operation.name, "unary");
  const bool is_generic = std::any_of(operation.operands.begin(), operation.operands.end(),
                                      [](const Slot &slot) { return slot.generic; });
  for (const Type type : is_generic ? types : std::vector<Type>(1)) {
    // Where the table says `any`, an operator gets a condition or a count, and a function nothing.
    const auto type_in = [&](const Slot &slot) -> Type {
      if (slot.generic)
        return {type.format, is_operator ? type.lanes : slot.lanes};
      if (slot.format == Format::none && is_operator)
        return {is_generic ? Format::i32 : Format::boolean};
      return slot;
    };
    if (is_generic && !operation.takes(type.format))
      continue;
    for (const std::string &name : toolchain.spellings(operation, type)) {
      Signature signature = {
          blank_call(name, operation.operands.size()), type_in(operation.result), {}};
      for (const Slot &slot : operation.operands)
        signature.operands.push_back(type_in(slot));
      if (operation.is_constant)
        macros.push_back({signature.blank, evaluate(signature.blank, {})[0][0]});
      else
        add(std::move(signature), toolchain.mode);
    }
  }
}

void Signatures::add(Signature signature, const Mode &mode) {
  const auto exists = [this](Type type) {
    return std::find(types.begin(), types.end(), type) != types.end();
  };
  if (exists(signature.result) &&
      std::all_of(signature.operands.begin(), signature.operands.end(), exists) &&
      is_exact(signature, mode)) {
    by_result[key(signature.result)].indices.push_back(all.size());
    all.push_back(std::move(signature));
  }
}

// A family's weight is shared among its members by the weights of the types that they work on.
void Signatures::weigh() {
  const auto share_of = [](const Signature &signature) {
    return weight_of(signature.operands.back()) * (contains(signature.blank.name, "_rn") ? 3 : 1);
  };
  for (auto &[result, givers] : by_result) {
    std::map<std::string, double> totals;
    for (const size_t index : givers.indices)
      totals[family_of(all[index].blank)] += share_of(all[index]);
    double running[2] = {};
    for (const size_t index : givers.indices) {
      const std::string family = family_of(all[index].blank);
      const double weight = weight_of(family) * share_of(all[index]) / totals[family];
      givers.running_weight[0].push_back(running[0] += weight);
      givers.running_weight[1].push_back(running[1] += weight_of(family) > 1 ? weight : 0);
    }
  }
}

std::optional<size_t> Signatures::cast(Type to, Type from) const {
  for (const size_t index : giving(to)) {
    if (contains(all[index].blank.name, "static_cast<") && all[index].operands[0] == from)
      return index;
  }
  return {};
}

size_t Signatures::sampled(Type result, bool only_favourites, Random &random) const {
  const Givers &givers = by_result.at(key(result));
  const std::vector<double> &running = givers.running_weight[only_favourites ? 1 : 0];
  const double point = running.back() * static_cast<double>(random.bits() >> 11) * 0x1p-53;
  return givers.indices[std::lower_bound(running.begin(), running.end(), point) - running.begin()];
}

Type Signatures::sampled_type(Random &random) const {
  const double heaviest = weight_of(Type{Format::f32});
  while (true) {
    const Type type = random.pick(types);
    if (static_cast<double>(random.below(1000)) < 1000 * weight_of(type) / heaviest)
      return type;
  }
}

bool Signatures::make_up(const Program &program) const {
  bool is_known = true;
  walk(program.expression, [&](const Expression &node) {
    std::vector<Type> operands;
    operands.reserve(node.children.size());
    for (const Expression &child : node.children)
      operands.push_back(program.type_of(child));
    const auto is_it = [&](const Signature &signature) {
      return signature.blank.name == node.name && signature.operands == operands;
    };
    const auto is_its_name = [&](const Macro &macro) { return macro.name.name == node.name; };
    const bool is_ours = node.kind != Expression::call && node.kind != Expression::lane &&
                         node.kind != Expression::conditional;
    is_known = is_known && (is_ours || contains(node.name, "with_bits<") ||
                            node.name == "inexact" || std::any_of(all.begin(), all.end(), is_it) ||
                            std::any_of(macros.begin(), macros.end(), is_its_name));
    return is_known;
  });
  return is_known;
}

size_t Signatures::number_of(Pair pair) const {
  const Signature &outer = all[pair.outer];
  size_t number = outer.first_pair;
  for (size_t slot = 0; slot < pair.slot; ++slot)
    number += giving(outer.operands[slot]).size();
  const std::vector<size_t> &inner = giving(outer.operands[pair.slot]);
  return number + (std::lower_bound(inner.begin(), inner.end(), pair.inner) - inner.begin());
}

} // namespace hunt
