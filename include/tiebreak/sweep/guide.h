// A double function costs several times what the float one does. But over a run of 256 floats it is
// nearly always a parabola, to within a small fraction of a float's ulp. A Guide is that parabola.
// Like a shortcut, it can only confirm: that a result is good, and sets no record.
#pragma once

#include "error.h"

namespace tiebreak::sweep {

class Guide {
public:
  // `reference(step)` is the double function at the run's input of that offset. Three values fix
  // the parabola, and two more test it where a parabola strays furthest from a smooth curve.
  template <class Reference> __device__ static Guide along(Reference reference) {
    double values[nodes];
#pragma unroll 1
    for (int node = 0; node < nodes; ++node)
      values[node] = reference(offset_of(node));
    Guide guide;
    guide.fit(values);
    return guide;
  }

  __device__ bool is_in_use() const { return fits; }

  // From now on, it confirms only errors that are surely below this many ulps.
  __device__ void allow(double ulps) { limit = fits ? ulps - margin : 0; }

  // If it confirms the result, it tells the distance from the correctly rounded one.
  __device__ bool confirms(double step, unsigned got, unsigned &distance) const {
    const Bits exact = to_bits(fma(fma(bend, step, slope), step, start)).lane[0];
    const unsigned size = got ^ sign;
    const unsigned whole = size + to_whole;
    const double error =
        from_bits<double>({Bits{whole} << 32 | bit(31)}) - from_bits<double>({exact});
    distance = abs(static_cast<int>(whole - static_cast<unsigned>(exact >> 32)));
    constexpr auto doubt = static_cast<unsigned>(margin * bit(32));
    const bool clear_of_tie = static_cast<unsigned>(exact) + doubt > 2 * doubt;
    return (fabs(error) < limit) & clear_of_tie & (size <= top);
  }

private:
  static constexpr int nodes = 5;
  static constexpr double tolerance = 0x1p-16; // in ulps, at the two nodes that test
  static constexpr double margin = 4 * tolerance;
  // Added to a number of ulps, it leaves the whole ones in the high word and the rest in the low.
  static constexpr double splitter = 0x1.8p20;

  __device__ static constexpr unsigned offset_of(int node) {
    static_assert(longest_run == 256);
    return node == 0 ? 0 : node == 1 ? 128 : node == 2 ? 255 : node == 3 ? 53 : 202;
  }

  __device__ void fit(double (&values)[nodes]) {
    constexpr Format format = Format::f32;
    int nans = 0;
    int negatives = 0;
    double least = power_of_two(max_exponent(format) + 1);
    for (double &value : values) {
      const Value x = {Format::f64, to_bits(value).lane[0]};
      nans += is_nan(x) ? 1 : 0;
      negatives += is_negative(x) ? 1 : 0;
      value = within_range<format>(fabs(value));
      least = fmin(least, value);
    }
    const auto zero_ulps = static_cast<unsigned>(to_bits(splitter).lane[0] >> 32);
    if (nans == nodes) {
      top = sign_bit(format) - 1;
      to_whole = zero_ulps - top;
      start = splitter + 0.5;
      fits = true;
    }
    if (nans != 0 || negatives % nodes != 0)
      return;

    // In ulps of the lowest binade, which must reach up to all the others.
    const int binade = binade_of<format>(least);
    bool in_binade = true;
    for (double &value : values) {
      value *= power_of_two(fraction_bits(format) - binade);
      in_binade = in_binade && value <= 0x1p24 && fabs(value - values[0]) < 0x1p16;
    }
    const double first_slope = (values[1] - values[0]) / 128;
    bend = ((values[2] - values[1]) * (1.0 / 127) - first_slope) * (1.0 / 255);
    slope = first_slope - 128 * bend;
    const auto fits_at = [&](int node) {
      const double step = offset_of(node);
      return fabs(values[0] + step * (slope + step * bend) - values[node]) <= tolerance;
    };
    fits = in_binade && fits_at(3) && fits_at(4);
    if (!fits)
      return;

    const auto origin = static_cast<unsigned>(values[0]);
    const unsigned below_binade = (binade - min_exponent(format)) << fraction_bits(format);
    sign = negatives == 0 ? 0 : sign_bit(format);
    top = below_binade + (1U << 24);
    to_whole = zero_ulps - origin - below_binade;
    start = splitter + (values[0] - origin + 0.5);
  }

  // The parabola, in ulps, plus a half so that its high word is the correctly rounded result.
  double start = 0;
  double slope = 0;
  double bend = 0;
  double limit = 0;
  unsigned sign = 0;
  unsigned to_whole = 0; // from a magnitude's bits to that high word
  unsigned top = 0;      // the end of the binade, above which steps are wider than ulps
  bool fits = false;
};

} // namespace tiebreak::sweep
