// Exact floating point through MPFR. The host's floating-point unit is never used, so its modes,
// which -ffast-math changes, do not matter.
#pragma once

#include "instructions/form.h"

#define MPFR_USE_NO_MACRO // The macros do not see through Real's conversions.
#include <mpfr.h>

namespace ptxrun {

mpfr_rnd_t to_mpfr(Rounding rounding);

/// A number of 64 significant bits and unbounded exponent: enough for any PTX value, and for
/// the result of an operation to be rounded later as if from the exact one.
class Real {
public:
  Real();
  Real(const Format &format, Bits bits);
  Real(const Real &) = delete;
  Real &operator=(const Real &) = delete;

  operator mpfr_ptr() { return value; }
  operator mpfr_srcptr() const { return value; }

  /// Sets this to operation(operands...), an MPFR function, ready for round() in the same mode.
  template <class Operation, class... Operands>
  Real &compute(Rounding rounding, Operation operation, const Operands &...operands) {
    // Rounding twice in one direction is harmless. To nearest, it is once the first is to odd.
    const bool nearest = rounding == Rounding::NearestEven;
    if (operation(value, operands..., nearest ? MPFR_RNDZ : to_mpfr(rounding)) != 0 && nearest)
      make_odd();
    return *this;
  }

  void round_to_integral(Rounding rounding);

  /// The IEEE 754 result in that format. A NaN gives the canonical one.
  Bits round(const Format &format, Rounding rounding) const;
  /// The bits of the rounded magnitude of a finite number, counting on past the largest value.
  Bits round_magnitude(const Format &format, Rounding rounding) const;
  /// Whether it is below the normal range when rounded as if the exponent had no limit.
  bool is_tiny(const Format &format, Rounding rounding) const;

  bool is_negative() const { return mpfr_signbit(value) != 0; }

private:
  static constexpr int precision = 64;
  static_assert(GMP_NUMB_BITS == precision);

  void make_odd();

  mp_limb_t limb = 0;
  mpfr_t value;
};

/// Undoes, while it lives, any narrowing of MPFR's exponent range by the program under test.
class WideExponentRange {
public:
  WideExponentRange() { set(MPFR_EMIN_DEFAULT, MPFR_EMAX_DEFAULT); }
  ~WideExponentRange() { set(lowest, highest); }

private:
  static void set(mpfr_exp_t low, mpfr_exp_t high) {
    mpfr_set_emin(low);
    mpfr_set_emax(high);
  }

  mpfr_exp_t lowest = mpfr_get_emin(), highest = mpfr_get_emax();
};

} // namespace ptxrun
