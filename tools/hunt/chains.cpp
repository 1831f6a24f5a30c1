#include "chains.h"

#include "lib/mpfr/functions.h"
#include "lib/words.h"

#include <cmath>
#include <regex>

namespace hunt {
namespace {

bool is_everyday(Type type) {
  const Format common[] = {Format::f32, Format::f64, Format::f16,    Format::bf16,
                           Format::i32, Format::i64, Format::boolean};
  return type.lanes == 1 &&
         std::find(std::begin(common), std::end(common), type.format) != std::end(common);
}

// The last is where whole numbers stop being exact.
std::vector<Value> common_constants(Format format) {
  std::vector<Value> constants;
  for (const double x :
       {0.0, -0.0, 1.0, -1.0, 0.5, 2.0, infinite, std::ldexp(2, fraction_bits(format))})
    constants.push_back(number(format, x));
  return constants;
}

} // namespace

bool is_everyday(const Signature &signature) {
  static const std::regex names(
      "operator([-+*/<>]|[<>=!]=)|unary-|static_cast<.*>|__saturatef|__h(min|max|abs)|"
      "(fabs|fmin|fmax|copysign|sqrt|floor|ceil|trunc|rint|round)f?");
  const Type first = signature.operands[0];
  const bool is_floating_work = is_floating(first.format) || is_floating(signature.result.format);
  return is_floating_work && is_everyday(first) && is_everyday(signature.result) &&
         std::regex_match(signature.blank.name, names);
}

Chains::Chains(const Signatures &signatures) {
  for (size_t i = 0; i < signatures.size(); ++i) {
    if (is_everyday(signatures[i]))
      add_links(i, signatures[i]);
  }
  size_t total = 0;
  for (const Link &first : links) {
    std::vector<size_t> &next = followers.emplace_back();
    for (size_t i = 0; i < links.size(); ++i) {
      if (signatures[links[i].signature].operands[links[i].slot] ==
          signatures[first.signature].result)
        next.push_back(i);
    }
    running_count.push_back(total += next.size());
  }
}

void Chains::add_links(size_t index, const Signature &signature) {
  links.push_back({index, 0, {}});
  if (signature.operands.size() == 1)
    return;
  // An optimiser first puts the constant of the others on the right.
  const std::string &name = signature.blank.name;
  const bool is_ordered = name == "operator-" || name == "operator/" || contains(name, "copysign");
  for (size_t slot = 0; slot < (is_ordered ? 2 : 1); ++slot) {
    for (const Value constant : common_constants(signature.operands[0].format))
      links.push_back({index, slot, constant});
  }
}

Expression Chains::written(Builder &builder, size_t number) const {
  const size_t first =
      std::upper_bound(running_count.begin(), running_count.end(), number) - running_count.begin();
  const size_t second = followers[first][number - (first == 0 ? 0 : running_count[first - 1])];
  const auto applied = [&](const Link &link, const Builder::Filler &chain) {
    return builder.applied(link.signature, [&](size_t slot, Type type) {
      if (slot == link.slot)
        return chain(slot, type);
      return link.constant ? builder.constant(*link.constant, 1, true) : builder.opaque(type);
    });
  };
  return applied(links[second], [&](size_t, Type) {
    return applied(links[first], [&](size_t, Type type) { return builder.opaque(type); });
  });
}

} // namespace hunt
