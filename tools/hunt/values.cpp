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
    for (const Value near : values_around(format, number(Format::f64, x)))
      add(near);
  }

  Format format;
  std::vector<Value> values;
};

List unit_list(Format format) {
  List list(format);
  for (const double x : {0.0, 1.0, -0.0, -1.0})
    list.add(x);
  return list;
}

List special_list(Format format) {
  List list = unit_list(format);
  for (const double x : {infinite, -infinite})
    list.add(x);
  if (is_floating(format))
    list.add(Value{format, quiet_nan_bits(format)});
  return list;
}

List common_list(Format format) {
  List list = unit_list(format);
  for (const double x : {2.0, 0.5, infinite})
    list.add(x);
  if (is_floating(format))
    list.add(std::ldexp(2, fraction_bits(format)));
  return list;
}

List familiar_list(Format format) {
  List list(format);
  for (const double x : {4.0, 0.25, 1.5, 10.0, 0.1, 1.0 / 3, 5.0, 7.0, 8.0, 255.0, 256.0})
    list.add(x);
  if (is_floating(format)) {
    list.add(std::ldexp(1, min_exponent(format)));
    // Added and subtracted again, these round to a whole number.
    list.add(std::ldexp(1, fraction_bits(format)));
    list.add(std::ldexp(1.5, fraction_bits(format)));
  }
  return list;
}

List plain_list(Format format) {
  List list = unit_list(format);
  for (const double x : {2.0, 0.5, -2.0, -0.5, 3.0, infinite, -infinite})
    list.add(x);
  if (is_floating(format)) {
    list.add(Value{format, quiet_nan_bits(format)});
    list.add_both_signs({format, 1});
    list.add_both_signs(extreme(format, false));
    list.add(negative({format, quiet_nan_bits(format)}));
  }
  // A signalling NaN that is one bit from infinity.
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
        std::ldexp(1, digits) - 0.5, 1 + std::ldexp(0.5, -digits), 1 + std::ldexp(1.5, -digits),
        std::ldexp(0.5, min_exponent(other) - digits)})
    list.add_around(x);
  // Rounded to a wider format first, each of these becomes a tie.
  for (const int top_bit : {30, 62}) {
    const Bits tie = bit(top_bit) + (top_bit > digits ? bit(top_bit - digits - 1) : 0);
    for (const Bits near : {tie + 1, tie + 2 * (tie - bit(top_bit)) - 1})
      list.add_both_signs(nearest(list.format, {Format::u64, near}));
  }
}

List hard_list(Format format, Format result) {
  List list(format);
  if (is_floating(result) && result != format &&
      (!is_floating(format) || width(result) <= width(format))) {
    add_edges_of(result, list);
    return list;
  }
  const bool is_to_integer = !is_floating(result) && result != Format::boolean;
  // A function may be folded through an int or a long.
  for (const int power :
       {is_to_integer ? width(result) - 1 : 31, is_to_integer ? width(result) : 63})
    list.add_around(std::ldexp(1, power));
  if (is_floating(format)) {
    const double whole = std::ldexp(1, fraction_bits(format));
    for (const double x : {0.5, 1.5, whole, 2 * whole, is_to_integer ? 2.5 : 1.0})
      list.add_around(x);
    if (!is_to_integer)
      list.add_around(std::ldexp(1, min_exponent(format)));
  }
  return list;
}

List exponent_list(Format format, Format result) {
  List list(format);
  for (const int power : {max_exponent(result), min_exponent(result) - 1,
                          min_exponent(result) - fraction_bits(result)})
    list.add_around(power);
  return list;
}

List below_powers(Format format, int least_exponent) {
  List list(format);
  for (int step = 0; step < 4; ++step)
    list.add(stepped(power_of_two(format, least_exponent + step), -1));
  return list;
}
List below_one_list(Format format) { return below_powers(format, -3); }
List below_normal_list(Format format) { return below_powers(format, min_exponent(format)); }

List above_one_list(Format format) {
  List list(format);
  for (const int steps : {1, 2, 3})
    list.add(stepped(nearest(format, number(Format::f64, 1)), steps));
  return list;
}

List tying_list(Format format) {
  List list(format);
  const double half_step = is_floating(format) ? std::ldexp(0.5, -fraction_bits(format)) : 1;
  for (const double x : {half_step, -half_step, 1.5})
    list.add(x);
  return list;
}

List least_list(Format format) {
  List list(format);
  for (const Bits bits : {1, 2})
    list.add_both_signs({format, bits});
  return list;
}

List edge_list(Format format) {
  List list = plain_list(format);
  for (const Value x : familiar_list(format).values)
    list.add_both_signs(x);
  for (const double x : {16.0, 100.0, 1e10, 1e19, 1e30})
    list.add_both_signs(nearest(format, number(Format::f64, x)));
  for (const double x : {0.5, 1.0, 1.5, 2.0, 2.5, 255.0})
    list.add_around(x);
  for (const int power : {5, 6, 7, 8, 15, 16, 31, 32, 63, 64})
    list.add_around(std::ldexp(1, power));
  for (const Format other : common_floats) {
    if (!is_floating(format) || width(other) <= width(format))
      add_edges_of(other, list);
    if (!is_floating(format) && width(other) > 8) {
      for (const Value power : exponent_list(format, other).values)
        list.add(power);
    }
  }
  if (has(format, layout::has_infinity)) {
    list.add(signalling_nan(format)[0]);
    list.add(Value{format, sign_bit(format) - 1});
  }
  return list;
}

template <auto make, class... Formats> const std::vector<Value> &remembered(Formats... formats) {
  static std::map<std::tuple<Formats...>, std::vector<Value>> lists;
  std::vector<Value> &list = lists[{formats...}];
  if (list.empty())
    list = make(formats...).values;
  return list;
}

} // namespace

const std::vector<Value> &unit_values(Format format) { return remembered<unit_list>(format); }
const std::vector<Value> &special_values(Format format) { return remembered<special_list>(format); }
const std::vector<Value> &common_values(Format format) { return remembered<common_list>(format); }
const std::vector<Value> &plain_values(Format format) { return remembered<plain_list>(format); }
const std::vector<Value> &familiar_values(Format format) {
  return remembered<familiar_list>(format);
}
const std::vector<Value> &values_below_one(Format format) {
  return remembered<below_one_list>(format);
}
const std::vector<Value> &values_below_normal(Format format) {
  return remembered<below_normal_list>(format);
}
const std::vector<Value> &values_above_one(Format format) {
  return remembered<above_one_list>(format);
}
const std::vector<Value> &tying_values(Format format) { return remembered<tying_list>(format); }
const std::vector<Value> &least_values(Format format) { return remembered<least_list>(format); }
const std::vector<Value> &edge_values(Format format) { return remembered<edge_list>(format); }
const std::vector<Value> &hard_values(Format format, Format result) {
  return remembered<hard_list>(format, result);
}

const std::vector<Value> &exponent_values(Format format, Format result) {
  return remembered<exponent_list>(format, result);
}

Value nearest(Format format, Value x) {
  if (is_floating(format))
    return round_to(format, x);
  const Allowed whole = saturating(format, x, MPFR_RNDZ);
  return whole.is_listed() ? whole[0] : Value{format, 0};
}

std::vector<Value> values_around(Format format, Value x) {
  std::vector<Value> values;
  for (const int steps : {0, 1, -1}) {
    const Value near = stepped(nearest(format, x), steps);
    values.insert(values.end(), {near, negative(near)});
  }
  return values;
}

Value irregular_value(Format format, Size size, Random &random) {
  const Bits digits = random.bits();
  if (!is_floating(format))
    return {format, (digits >> random.below(64)) & low_bits(width(format))};
  const int least = min_exponent(format);
  const int top = max_exponent(format);
  const int centres[] = {0, fraction_bits(format), least, least / 2, top / 2, top};
  const int centre = centres[static_cast<int>(size)];
  const int exponent = std::clamp(centre + static_cast<int>(random.below(9)) - 4, least - 1, top);
  const Bits fractions[] = {digits, digits, digits & 7, ~(digits & 7)};
  const Bits fraction = fractions[random.below(4)] & low_bits(fraction_bits(format));
  const Bits field = exponent + bias(format);
  return signed_value(format, random.percent(50), field << fraction_bits(format) | fraction);
}

Value sampled_value(Format format, Random &random, const std::vector<Value> &related) {
  if (!related.empty() && random.percent(20)) {
    const Value x = nearest(format, random.pick(related));
    const Value choices[] = {x, x, negative(x), stepped(x, 1), stepped(x, -1)};
    return choices[random.below(std::size(choices))];
  }
  if (random.percent(62))
    return random.pick(random.percent(40) ? unit_values(format) : plain_values(format));
  if (random.percent(45)) {
    const Size size = random.percent(25) ? Size::middling : static_cast<Size>(random.below(6));
    return irregular_value(format, size, random);
  }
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
