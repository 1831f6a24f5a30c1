#include "instructions/real.h"

#include <algorithm>

namespace ptxrun {

mpfr_rnd_t to_mpfr(Rounding rounding) {
  return rounding == Rounding::TowardZero ? MPFR_RNDZ
         : rounding == Rounding::Down     ? MPFR_RNDD
         : rounding == Rounding::Up       ? MPFR_RNDU
                                          : MPFR_RNDN;
}

Real::Real() { mpfr_custom_init_set(value, MPFR_NAN_KIND, 0, precision, &limb); }

Real::Real(const Format &format, Bits bits) : Real() {
  if (format.is_infinite(bits)) {
    mpfr_set_inf(value, 1);
  } else if (format.is_finite(bits)) {
    const Bits field = format.magnitude(bits) >> format.fraction_bits;
    const Bits fraction = bits & low_bits(format.fraction_bits);
    const long exponent = std::max<long>(field, 1) - format.bias() - format.fraction_bits;
    mpfr_set_ui_2exp(value, field ? fraction | format.smallest_normal() : fraction, exponent,
                     MPFR_RNDN);
  }
  if (format.is_negative(bits))
    mpfr_neg(value, value, MPFR_RNDN);
}

void Real::make_odd() {
  if (mpfr_min_prec(value) < precision)
    (is_negative() ? mpfr_nextbelow : mpfr_nextabove)(value);
}

void Real::round_to_integral(Rounding rounding) {
  if (rounding == Rounding::NearestAway)
    mpfr_round(value, value);
  else
    mpfr_rint(value, value, to_mpfr(rounding));
}

Bits Real::round_magnitude(const Format &format, Rounding rounding) const {
  if (mpfr_zero_p(value))
    return 0;
  // Count units in the last place. A carry out of the fraction then lands in the exponent.
  const long lowest = 1 - format.bias();
  const long exponent = std::max<long>(mpfr_get_exp(value) - 1, lowest);
  if (exponent > format.bias() + 2)
    return format.sign() + format.smallest_normal();
  Real units;
  mpfr_mul_2si(units, value, format.fraction_bits - exponent, MPFR_RNDN);
  units.round_to_integral(rounding);
  mpfr_abs(units, units, MPFR_RNDN);
  return (exponent - lowest) * format.smallest_normal() + mpfr_get_ui(units, MPFR_RNDN);
}

Bits Real::round(const Format &format, Rounding rounding) const {
  if (mpfr_nan_p(value))
    return format.canonical_nan();
  const Bits sign = is_negative() ? format.sign() : 0;
  const Bits beyond = format.largest() + 1;
  if (mpfr_inf_p(value))
    return sign | beyond;
  const bool inward =
      rounding == Rounding::TowardZero || rounding == (sign ? Rounding::Up : Rounding::Down);
  return sign | std::min(round_magnitude(format, rounding), inward ? format.largest() : beyond);
}

bool Real::is_tiny(const Format &format, Rounding rounding) const {
  if (!mpfr_regular_p(value) || mpfr_get_exp(value) > 1 - format.bias())
    return false;
  // Doubling brings the only binade that can round up to a normal number into the normal range.
  Real doubled;
  mpfr_mul_2si(doubled, value, 1, MPFR_RNDN);
  return doubled.round_magnitude(format, rounding) < 2 * format.smallest_normal();
}

} // namespace ptxrun
