// Corner and seeded random operands. Only integers are used, so every host makes the same ones.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

using Bits = std::uint64_t;

inline Bits ones(int count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

/// One lane of a PTX type. Integers have no exponent.
struct Layout {
  explicit Layout(const std::string &type) {
    const bool packed = type.size() > 2 && type.substr(type.size() - 2) == "x2";
    const std::string lane = packed ? type.substr(0, type.size() - 2) : type;
    lanes = packed ? 2 : 1;
    const struct {
      const char *name;
      int exponent, fraction;
    } formats[] = {{"f64", 11, 52}, {"f32", 8, 23}, {"f16", 5, 10}, {"bf16", 8, 7},
                   {"tf32", 8, 10}, {"e5m2", 5, 2}, {"e4m3", 4, 3}};
    for (const auto &format : formats)
      if (lane == format.name)
        exponent = format.exponent, fraction = format.fraction;
    width = exponent ? 1 + exponent + fraction : lane[0] == 'p' ? 1 : std::stoi(lane.substr(1));
  }

  int bias() const { return (1 << (exponent - 1)) - 1; }
  int exponent_of(Bits x) const {
    return static_cast<int>(x >> fraction & ones(exponent)) - bias();
  }

  /// Positive ones, then the same with the top bit set.
  std::vector<Bits> corners() const {
    std::vector<Bits> list{0, 1, 2, ones(width - 1) - 1, ones(width - 1)};
    if (exponent) {
      const Bits unit = Bits{1} << fraction, one = bias() * unit, infinity = ones(exponent) * unit;
      list.insert(list.end(),
                  {unit - 1, unit, unit + 1, one - unit, one - 2, one - 1, one, one + 1,
                   one + unit / 2, one + unit, one + unit + unit / 4, infinity - 2 * unit,
                   infinity - unit, infinity - 1, infinity, infinity + 1});
    } else {
      list.insert(list.end(), {7, 31, 32, 33, 63, 64, 255, 256});
    }
    for (std::size_t index = 0, count = list.size(); index < count; ++index)
      list.push_back(list[index] ^ Bits{1} << (width - 1));
    return list;
  }

  int lanes, width, exponent = 0, fraction = 0;
};

class Operands {
public:
  static constexpr int most = 4;

  Operands(const std::string &result, const std::vector<std::string> &sources) : result(result) {
    for (const std::string &type : sources) {
      layouts.emplace_back(type);
      corners.push_back(layouts.back().corners());
    }
  }

  /// Every pair of corners for the first two operands comes first, and then random values.
  void next(Bits (&operands)[most]) {
    std::size_t rest = sample++;
    const std::size_t pairs = corners[0].size() * (corners.size() > 1 ? corners[1].size() : 1);
    const bool at_corner = rest < pairs;
    Bits lane[most] = {};
    for (std::size_t index = 0; index < layouts.size(); ++index) {
      const Layout &layout = layouts[index];
      const std::vector<Bits> &list = corners[index];
      Bits high_lane = layout.lanes == 2 ? random_value(index, lane) << layout.width : 0;
      lane[index] = !at_corner ? random_value(index, lane)
                               : list[index < 2 ? rest % list.size() : below(list.size())];
      lane[index] &= ones(layout.width);
      operands[index] = high_lane | lane[index];
      rest /= list.size();
    }
  }

private:
  // Unlike its distributions, the standard fixes this engine's output.
  Bits below(Bits limit) { return engine() % limit; }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

  Bits random_value(std::size_t index, const Bits *earlier) {
    const Layout &layout = layouts[index];
    if (below(16) == 0)
      return corners[index][below(corners[index].size())];
    const bool negative = below(2) != 0;
    if (!layout.exponent) {
      const int length = between(0, layout.width - 1);
      const Bits value = Bits{1} << length | random_fraction(length);
      return negative ? -value : value;
    }
    const int field =
        std::clamp<int>(random_exponent(index, earlier) + layout.bias(), 0, 2 * layout.bias());
    return Bits{negative} << (layout.width - 1) | Bits(field) << layout.fraction |
           random_fraction(layout.fraction);
  }

  int random_exponent(std::size_t index, const Bits *earlier) {
    const Layout &layout = layouts[index];
    const Layout &target = result.exponent && result.width < layout.width ? result : layout;
    const int edges[] = {-target.bias(), -target.bias() - between(0, target.fraction + 1),
                         target.bias()};
    const int edge = edges[below(3)] + between(-1, 1);
    if (index > 0 && layouts[0].exponent && below(2) == 0) {
      // Aim at cancellation, or at a product or quotient on the edge of the range.
      const int a = layouts[0].exponent_of(earlier[0]);
      const int aims[] = {a + between(-1, 1),
                          a + between(-layout.fraction - 2, layout.fraction + 2), edge - a,
                          a - edge};
      return index == 1 ? aims[below(4)] : a + layouts[0].exponent_of(earlier[1]) + between(-2, 1);
    }
    const int integer_edge = (8 << below(4)) - between(0, 2);
    const int choices[] = {between(-layout.bias(), layout.bias()), between(-3, 3), between(-24, 10),
                           result.exponent ? edge : integer_edge,
                           result.exponent ? edge : between(0, 64)};
    return choices[below(5)];
  }

  /// Random bits or all ones, often ending in a tie or in a neighbour of one.
  Bits random_fraction(int length) {
    const Bits head = below(4) == 0 ? ~Bits{0} : engine();
    if (length == 0 || below(3) == 0)
      return head & ones(length);
    const bool rounds_here = result.exponent && result.fraction < length && below(2) == 0;
    const int dropped = std::clamp(
        rounds_here ? length - result.fraction + between(-1, 1) : between(1, length), 1, length);
    const Bits half = Bits{1} << (dropped - 1);
    const Bits tails[] = {0, half, half, half - 1, half | 1};
    return ((head & ~ones(dropped)) | tails[below(5)]) & ones(length);
  }

  Layout result;
  std::vector<Layout> layouts;
  std::vector<std::vector<Bits>> corners;
  std::mt19937_64 engine{1}; // NOLINT(bugprone-random-generator-seed): runs must repeat
  std::size_t sample = 0;
};
