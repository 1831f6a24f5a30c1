#include "values.h"

#include "lib/mpfr/functions.h"

#include <cmath>
#include <map>

namespace hunt {
namespace {

constexpr Format common_floats[] = {Format::f64,  Format::f32,  Format::f16,
                                    Format::bf16, Format::e5m2, Format::e4m3};

Value stepped(Value x, int steps) {
  return {x.format, (x.bits + steps) & low_bits(width(x.format))};
}

Value negative(Value x) { return signed_value(x.format, !is_negative(x), magnitude(x)); }

// The nearest value of the format.
Value nearest(Format format, Value x) {
  if (is_floating(format))
    return round_to(format, x);
  const Allowed whole = saturating(format, x, MPFR_RNDZ);
  return whole.is_listed() ? whole[0] : Value{format, 0};
}

class List {
public:
  explicit List(Format of_values) : format(of_values) {}

  void add(Value x) {
    if (std::none_of(values.begin(), values.end(), [x](Value y) { return x.bits == y.bits; }))
      values.push_back(x);
  }
  void add(double x) { add(nearest(format, number(Format::f64, x))); }
  void add_both_signs(Value x) {
    add(x);
    add(negative(x));
  }
  void add_around(double x) {
    const Value middle = nearest(format, number(Format::f64, x));
    for (const int steps : {0, 1, -1})
      add_both_signs(stepped(middle, steps));
  }

  Format format;
  std::vector<Value> values;
};

List plain_list(Format format) {
  List list(format);
  for (const double x : {0.0, 1.0, -0.0, -1.0, 2.0, 0.5, -2.0, -0.5, 3.0, infinite, -infinite})
    list.add(x);
  if (is_floating(format)) {
    list.add(Value{format, quiet_nan_bits(format)});
    list.add_both_signs({format, 1});
    list.add_both_signs(extreme(format, false));
    list.add(negative({format, quiet_nan_bits(format)}));
  }
  // It is one bit from infinity.
  if (has(format, layout::has_infinity))
    list.add(Value{format, largest_bits(format) + 2});
  return list;
}

// Where a conversion to `other` ties, underflows and overflows.
void add_edges_of(Format other, List &list) {
  const int digits = fraction_bits(other);
  const int top = max_exponent(other);
  const double largest = mpfr_get_d(Real(extreme(other, false)), MPFR_RNDN);
  for (const double x :
       {largest, largest + std::ldexp(0.5, top - digits), std::ldexp(1, min_exponent(other)),
        std::ldexp(1, digits), std::ldexp(1, digits + 1), std::ldexp(1, digits + 1) + 1,
        std::ldexp(1, digits) - 0.5, 1 + std::ldexp(0.5, -digits),
        std::ldexp(0.5, min_exponent(other) - digits)})
    list.add_around(x);
  // Rounded to a wider format first, each of these becomes a tie.
  for (const int top_bit : {30, 62}) {
    const Bits tie = bit(top_bit) + (top_bit > digits ? bit(top_bit - digits - 1) : 0);
    for (const Bits near : {tie + 1, tie + 2 * (tie - bit(top_bit)) - 1})
      list.add_both_signs(nearest(list.format, {Format::u64, near}));
  }
}

List edge_list(Format format) {
  List list = plain_list(format);
  for (const double x :
       {4.0, 0.25, 10.0, 0.1, 1.0 / 3, 5.0, 7.0, 8.0, 16.0, 100.0, 1e10, 1e19, 1e30})
    list.add_both_signs(nearest(format, number(Format::f64, x)));
  for (const double x : {0.5, 1.0, 1.5, 2.0, 2.5, 255.0})
    list.add_around(x);
  for (const int power : {5, 6, 7, 8, 15, 16, 31, 32, 63, 64})
    list.add_around(std::ldexp(1, power));
  for (const Format other : common_floats) {
    if (!is_floating(format) || width(other) <= width(format))
      add_edges_of(other, list);
    // The exponents that take ldexp across a format.
    for (const int power : {max_exponent(other), fraction_bits(other) - min_exponent(other)}) {
      if (!is_floating(format) && width(other) > 8)
        list.add_around(power);
    }
  }
  if (has(format, layout::has_infinity)) {
    list.add(signalling_nan(format)[0]);
    list.add(Value{format, sign_bit(format) - 1});
  }
  return list;
}

template <List make(Format)> const std::vector<Value> &remembered(Format format) {
  static std::map<Format, std::vector<Value>> lists;
  std::vector<Value> &list = lists[format];
  if (list.empty())
    list = make(format).values;
  return list;
}

// Full of digits, and of a size at which a product or a sum leaves the normal numbers or cancels.
Value irregular(Format format, Random &random) {
  const Bits digits = random.bits();
  if (!is_floating(format))
    return {format, (digits >> random.below(64)) & low_bits(width(format))};
  const int least = min_exponent(format);
  const int top = max_exponent(format);
  const int centres[] = {0, 0, 0, fraction_bits(format), least, least / 2, top / 2, top};
  const int centre = centres[random.below(std::size(centres))];
  const int exponent = std::clamp(centre + static_cast<int>(random.below(9)) - 4, least - 1, top);
  const Bits fractions[] = {digits, digits, digits & 7, ~(digits & 7)};
  const Bits fraction = fractions[random.below(4)] & low_bits(fraction_bits(format));
  const Bits field = exponent + bias(format);
  return signed_value(format, random.percent(50), field << fraction_bits(format) | fraction);
}

} // namespace

const std::vector<Value> &plain_values(Format format) { return remembered<plain_list>(format); }
const std::vector<Value> &edge_values(Format format) { return remembered<edge_list>(format); }

std::vector<Value> near_ties(Format format, Format narrow) {
  const int top = is_floating(format) ? fraction_bits(format) : width(format) - 2;
  const int half_step = top - fraction_bits(narrow) - 1;
  if (half_step < 2)
    return {};
  const Bits start = is_floating(format) ? number(format, 1).bits : bit(top);
  return {{format, start + bit(half_step) + 1}, {format, start + 3 * bit(half_step) - 1}};
}

Value zero_or_one(Format format, Random &random) {
  const std::vector<Value> &plain = plain_values(format);
  return plain[random.below(std::min<size_t>(4, plain.size()))];
}

Value sampled_value(Format format, Random &random, const std::vector<Value> &related) {
  if (!related.empty() && random.percent(20)) {
    const Value x = nearest(format, random.pick(related));
    const Value choices[] = {x, x, negative(x), stepped(x, 1), stepped(x, -1)};
    return choices[random.below(std::size(choices))];
  }
  if (random.percent(62))
    return random.percent(40) ? zero_or_one(format, random) : random.pick(plain_values(format));
  if (random.percent(45))
    return irregular(format, random);
  // An integer may be read as the bits of a floating value.
  const Format source = common_floats[random.below(4)];
  if (!is_floating(format) && width(source) == width(format))
    return {format, random.pick(plain_values(source)).bits};
  return random.pick(edge_values(format));
}

int complexity(Value x) {
  const std::vector<Value> &edges = edge_values(x.format);
  const auto same = [x](Value edge) { return edge.bits == x.bits; };
  const size_t place = std::find_if(edges.begin(), edges.end(), same) - edges.begin();
  const size_t plain = plain_values(x.format).size();
  return static_cast<int>(place < plain ? place : place < edges.size() ? 2 * plain : 3 * plain);
}

} // namespace hunt
