// The instructions for which PTX gives only an error bound. --approx picks the correctly rounded
// value, or the lowest or the highest that the bound allows. Special values are always exact.

#include "instructions/floating.h"

#include <algorithm>

namespace ptxrun {
namespace {

struct Bound {
  enum { Ulps, Relative, Absolute, AnySine } kind;
  /// A count of values from the correctly rounded one, or else the error's base-2 logarithm in
  /// thousandths.
  int amount;
};

constexpr Bound exact{Bound::Ulps, 0};

Bits step_ulps(const Real &x, const Format &format, int ulps, bool upward) {
  const Bits nearest = x.round_magnitude(format, Rounding::NearestEven);
  const Bits moved =
      upward != x.is_negative() ? nearest + ulps : nearest - std::min<Bits>(ulps, nearest);
  return (x.is_negative() ? format.sign() : 0) | std::min(moved, format.infinity());
}

Bits step_error(const Real &x, const Format &format, Bound bound, bool upward) {
  Real end;
  mpfr_set_si(end, bound.amount, MPFR_RNDN);
  mpfr_div_ui(end, end, 1000, MPFR_RNDN);
  mpfr_exp2(end, end, MPFR_RNDN);
  if (bound.kind == Bound::Relative)
    mpfr_mul(end, end, x, MPFR_RNDN);
  mpfr_setsign(end, end, !upward, MPFR_RNDN);
  mpfr_add(end, x, end, MPFR_RNDN);
  // Subnormals are too coarse to keep a relative bound, so there the next value out counts too.
  const bool outward = end.is_tiny(format, Rounding::TowardZero);
  const Bits furthest = end.round(format, upward == outward ? Rounding::Up : Rounding::Down);
  // A bound may be tighter than the format. The nearest value is always allowed.
  const Bits nearest = x.round(format, Rounding::NearestEven);
  const int order = mpfr_cmp(Real(format, furthest), Real(format, nearest));
  return (upward ? order > 0 : order < 0) && format.is_finite(nearest) ? furthest : nearest;
}

Bits choose(Approx approx, const Real &x, const Format &format, Bound bound) {
  if (approx == Approx::Nearest || !mpfr_number_p(x))
    return x.round(format, Rounding::NearestEven);
  const bool upward = approx == Approx::High;
  if (bound.kind == Bound::AnySine)
    return format.one() | (upward ? 0 : format.sign());
  return bound.kind == Bound::Ulps ? step_ulps(x, format, bound.amount, upward)
                                   : step_error(x, format, bound, upward);
}

bool is_special(const Format &format, Bits x) { return format.is_zero(x) || !format.is_finite(x); }

/// Sets the value of one lane, and returns how far from it the instruction may be.
using Estimator = Bound (*)(const Lane &, Real &);

template <Estimator Estimate> void approximate(Step &step) {
  step.machine.report.approximate = true;
  each_lane(step, [&](const Lane &x) {
    Real value;
    const Bound bound = Estimate(x, value);
    const Bits bits = choose(step.machine.options.approx, value, x.format,
                             is_special(x.format, x.a) ? exact : bound);
    return x.format.is_nan(bits) ? nan_result(x) : x.form.ftz ? x.format.flush(bits) : bits;
  });
}

template <class Operation, class... Inputs>
void evaluate(Real &value, const Lane &x, Operation operation, Inputs... inputs) {
  value.compute(Rounding::NearestEven, operation, x.real(inputs)...);
}

/// Unlike MPFR's, this is -infinity at -0.
int reciprocal_root(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  return mpfr_zero_p(x) ? mpfr_ui_div(result, 1, x, rounding) : mpfr_rec_sqrt(result, x, rounding);
}

int reciprocal(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  return mpfr_ui_div(result, 1, x, rounding);
}

Bound div_full(const Lane &x, Real &value) {
  evaluate(value, x, mpfr_div, x.a, x.b);
  return is_special(x.format, x.b) ? exact : Bound{Bound::Ulps, 2};
}

Bound div_approx(const Lane &x, Real &value) {
  constexpr Bits two_to_126 = 0x7e800000;
  if (x.format.magnitude(x.b) <= two_to_126 || !x.format.is_finite(x.b))
    return div_full(x, value);
  // It multiplies by the divisor's reciprocal, which has been flushed to zero.
  evaluate(value, x, mpfr_mul, x.a, x.b & x.format.sign());
  return exact;
}

Bound rcp(const Lane &x, Real &value) {
  evaluate(value, x, reciprocal, x.a);
  // nvcc's 128-bit division relies on a power of two coming from a power of two, and from nothing
  // else. So for those and the two inputs below each, the result is the nearest, as on a GPU.
  const bool by_power_of_two = ((x.a + 2) & low_bits(x.format.fraction_bits)) <= 2;
  const bool normal =
      !x.format.is_subnormal(x.a) && !value.is_tiny(x.format, Rounding::NearestEven);
  return by_power_of_two && normal ? exact : Bound{Bound::Ulps, 1};
}

Bound sqrt(const Lane &x, Real &value) {
  evaluate(value, x, mpfr_sqrt, x.a);
  return {Bound::Relative, -23'000};
}

// PTX gives no bound for f64. This one, like those of upper_word below, holds on calibration.
Bound rsqrt(const Lane &x, Real &value) {
  evaluate(value, x, reciprocal_root, x.a);
  return &x.format == &binary64 ? Bound{Bound::Ulps, 2} : Bound{Bound::Relative, -22'900};
}

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

template <Unary Function> Bound sine(const Lane &x, Real &value) {
  constexpr Bits two_pi = 0x40c90fda, hundred_pi = 0x439d1462; // both rounded down
  evaluate(value, x, Function, x.a);
  const Bits size = x.format.magnitude(x.a);
  return size <= two_pi       ? Bound{Bound::Absolute, -20'500}
         : size <= hundred_pi ? Bound{Bound::Absolute, -14'700}
                              : Bound{Bound::AnySine, 0};
}

Bound lg2(const Lane &x, Real &value) {
  constexpr Bits half = 0x3f000000, two = 0x40000000;
  evaluate(value, x, mpfr_log2, x.a);
  return {x.a > half && x.a < two ? Bound::Absolute : Bound::Relative, -22'000};
}

Bound ex2(const Lane &x, Real &value) {
  evaluate(value, x, mpfr_exp2, x.a);
  // CUDA 12's ldexpf relies on whole powers being exact, as the normal ones are on a GPU.
  if (&x.format == &binary32 && mpfr_integer_p(x.real(x.a)) && mpfr_cmp_si(x.real(x.a), -126) >= 0)
    return exact;
  return &x.format == &binary32 ? Bound{Bound::Ulps, 2}
                                : Bound{Bound::Relative, &x.format == &binary16 ? -9'900 : -7'000};
}

Bound tanh(const Lane &x, Real &value) {
  evaluate(value, x, mpfr_tanh, x.a);
  if (&x.format == &binary32)
    return x.format.is_subnormal(x.a) ? exact : Bound{Bound::Relative, -11'000};
  // For bf16 PTX says 2^-8, which sm_90 just exceeds at 0x3f3f.
  return {Bound::Absolute, &x.format == &binary16 ? -10'987 : -7'990};
}

/// The .ftz.f64 forms read and write only the upper half of a double.
template <Unary Function> void upper_word(Step &step) {
  constexpr Format format{11, 20};
  step.machine.report.approximate = true;
  const Bits input = format.flush(step.a() >> 32);
  Real value;
  value.compute(Rounding::NearestEven, Function, Real(format, input));
  const Bound bound = is_special(format, input) ? exact : Bound{Bound::Ulps, 1};
  step.set(format.flush(choose(step.machine.options.approx, value, format, bound)) << 32);
}

} // namespace

Rows approximate_rows() {
  return {
      {"div.approx<ftz>.f32", "T=TT", approximate<div_approx>},
      {"div.full<ftz>.f32", "T=TT", approximate<div_full>},
      {"rcp.approx<ftz>.f32", "T=T", approximate<rcp>},
      {"rcp.approx.ftz.f64", "T=T", upper_word<reciprocal>},
      {"sqrt.approx<ftz>.f32", "T=T", approximate<sqrt>},
      {"rsqrt.approx<ftz>.f32 rsqrt.approx.f64", "T=T", approximate<rsqrt>},
      {"rsqrt.approx.ftz.f64", "T=T", upper_word<reciprocal_root>},
      {"sin.approx<ftz>.f32", "T=T", approximate<sine<mpfr_sin>>},
      {"cos.approx<ftz>.f32", "T=T", approximate<sine<mpfr_cos>>},
      {"lg2.approx<ftz>.f32", "T=T", approximate<lg2>},
      {"ex2.approx<ftz>.f32 ex2.approx<f16> ex2.approx.ftz<bf16>", "T=T", approximate<ex2>},
      {"tanh.approx.f32 tanh.approx<f16> tanh.approx<bf16>", "T=T", approximate<tanh>},
  };
}

} // namespace ptxrun
