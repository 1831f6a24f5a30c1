// For the table's rows on CUDA's intrinsics, and on the tests' own operations.
#pragma once

#include "lib/mpfr/rules/language.h"

namespace tiebreak::lib {

inline Value fused(const Call &call, Value a, Value b, Value c) {
  return rounded(mpfr_fma, a, b, c, call.rounding());
}

inline Allowed converted(const Call &call, Value x) {
  const Format format = call.format_of(call.operation->result);
  return is_floating(format) ? round_to(format, x, call.rounding())
                             : converted_to_integer(format, x, call.rounding());
}

// The documents do not say whether -0 counts as negative.
inline Allowed with_suffix(const Call &call, Value x) {
  if (!call.says("_sat") && !call.says("_relu"))
    return x;
  const Value zero = number(x.format, 0);
  return is_zero(x) ? either(x, zero) : call.says("_sat") ? unit_clamped(x) : maximum(x, zero);
}

inline Allowed canonical(Value x) { return is_nan(x) ? same_bits({x.format, 0x7fff}) : Allowed(x); }

// A comparison of halves, whose name chose the relation and whether it holds for NaN.
inline bool related(const Call &call, Value a, Value b) {
  if (is_nan(a) || is_nan(b))
    return call.operation->choices[1] == "u";
  const std::string &name = call.operation->choices[0];
  if (equal(a, b))
    return name == "eq" || name == "le" || name == "ge";
  return name == "ne" || name[0] == (less(a, b) ? 'l' : 'g');
}

inline Value flush(Value x) {
  return is_subnormal(x) ? signed_value(x.format, is_negative(x), 0) : x;
}

inline Value atomic_sum(const Call &call, Value a, Value b) {
  if (a.format == Format::f32 && call.says("global"))
    return flush(rounded(mpfr_add, flush(a), flush(b)));
  return rounded(mpfr_add, a, b);
}

// Of a cudaRoundMode.
inline mpfr_rnd_t enumerated_rounding(Value mode) {
  return mode.bits == 0 ? MPFR_RNDN : mode.bits == 1 ? MPFR_RNDZ : MPFR_RNDU;
}

// The magnitude as a power of two, from 2^-127 to 2^127.
inline Value to_scale(Value x, mpfr_rnd_t rounding, bool saturate) {
  if (is_floating(x.format) && is_nan(x))
    return {Format::u8, 255};
  mpfr_t power;
  mpfr_init2(power, 1);
  mpfr_abs(power, Real(x), rounding);
  const long byte = mpfr_cmp_si_2exp(power, 1, 127) > 0    ? (saturate ? 254 : 255)
                    : mpfr_cmp_si_2exp(power, 1, -127) < 0 ? 0
                                                           : mpfr_get_exp(power) - 1 + 127;
  mpfr_clear(power);
  return integer(Format::u8, byte);
}

inline Allowed from_scale(Format format, Value byte) {
  Real power;
  if (byte.bits == 255)
    mpfr_set_nan(power);
  else
    mpfr_set_si_2exp(power, 1, static_cast<long>(byte.bits) - 127, MPFR_RNDN);
  const Value x = round_to(Format::f64, power);
  if (is_floating(format) || format == Format::boolean)
    return cast(format, x);
  // The conversion operators clamp, and treat NaN as half's do.
  return is_nan(x) ? cast(format, round_to(Format::f16, x)) : saturating(format, x, MPFR_RNDZ);
}

// An integer moved up by `shift` bits, plus `addend`.
inline Value from_high_half(Format format, Value x, unsigned addend, Bits shift = 64) {
  Real wide;
  mpfr_mul_2ui(wide, Real(x), shift, MPFR_RNDN);
  mpfr_add_ui(wide, wide, addend, MPFR_RNDN);
  return round_to(format, wide);
}

// x * 2^scale as an integer of `bits` bits and of the format's signedness, shifted right.
inline Allowed part_of_integer(Format format, Value x, Bits bits, Bits shift, Bits scale = 0) {
  if (!is_finite(x))
    return anything(format);
  Real wide;
  mpfr_mul_2ui(wide, Real(x), scale, MPFR_RNDN);
  mpfr_trunc(wide, wide);
  const bool is_signed = sign_bit(format) != 0;
  const auto digits = static_cast<mpfr_exp_t>(is_signed ? bits - 1 : bits);
  if (mpfr_cmp_si_2exp(wide, is_signed ? -1 : 0, digits) < 0 ||
      mpfr_cmp_si_2exp(wide, 1, digits) >= 0)
    return anything(format);
  mpfr_div_2ui(wide, wide, shift, MPFR_RNDN);
  return wrapped(format, whole(wide, MPFR_RNDD));
}

} // namespace tiebreak::lib
