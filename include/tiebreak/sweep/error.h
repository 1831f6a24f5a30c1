// How far a result lies from a reference value in double, and whether a bound allows that.
#pragma once

#include "state.h"

namespace tiebreak::sweep {

inline constexpr unsigned infinitely_far = ~0U;

__device__ inline double power_of_two(int exponent) {
  return from_bits<double>({static_cast<Bits>(exponent + bias(Format::f64)) << 52});
}

// Float's two conversions are the device's own, which exact sweeps hold to the model.
template <Format format> __device__ double widened(Bits bits) {
  if constexpr (format == Format::f32)
    return static_cast<double>(from_bits<float>({bits}));
  else
    return from_bits<double>({model::convert({format, bits}, Format::f64).bits});
}

template <Format format> __device__ unsigned correctly_rounded(double reference) {
  if constexpr (format == Format::f32)
    return canonical<unsigned>(format, to_bits(static_cast<float>(reference)).lane[0]);
  else
    return canonical<unsigned>(
        format, model::convert({Format::f64, to_bits(reference).lane[0]}, format).bits);
}

// The exponent that sets the format's ulp at this value.
template <Format format> __device__ int binade_of(double value) {
  const int exponent = field_of({Format::f64, to_bits(value).lane[0]}) - bias(Format::f64);
  return min(max(exponent, min_exponent(format)), max_exponent(format));
}

// All beyond the format's range, infinity too, counts as the next value after the largest.
template <Format format> __device__ double within_range(double value) {
  const double end = power_of_two(max_exponent(format) + 1);
  return value > end ? end : value < -end ? -end : value;
}

struct Assessment {
  double error; // the true one: absolute or relative if the bound is, else in ulps
  unsigned distance;
  bool wrong;
};

// `got` and `rounded` have canonical NaNs.
template <Format format>
__device__ Assessment assess(const Tolerance &tolerance, Bits operand, unsigned got,
                             unsigned rounded, double reference) {
  const bool bounded = tolerance.kind != Limit::undocumented;
  if (is_nan({format, got}) || is_nan({format, rounded})) {
    if (got == rounded)
      return {0, 0, false};
    return {power_of_two(max_exponent(Format::f64) + 1), infinitely_far, bounded};
  }
  const auto distance = static_cast<unsigned>(ulp_distance({format, got}, {format, rounded}));
  const double exact = within_range<format>(reference);
  const double difference = fabs(within_range<format>(widened<format>(got)) - exact);
  if (tolerance.kind == Limit::absolute_error || tolerance.kind == Limit::relative_error) {
    const bool scaled = tolerance.kind == Limit::relative_error && difference != 0;
    const double error = scaled ? difference / fabs(exact) : difference;
    return {error, distance, error > tolerance.amount && distance > 0};
  }
  const bool beyond =
      distance > tolerance.ulps &&
      !(distance - tolerance.ulps <= tolerance.amount * fabs(widened<format>(operand)));
  return {difference * power_of_two(fraction_bits(format) - binade_of<format>(exact)), distance,
          bounded && beyond};
}

} // namespace tiebreak::sweep
