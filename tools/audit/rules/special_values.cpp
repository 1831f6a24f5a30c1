// The transcendental functions at the points where C17's Annex F or the CUDA Math API gives their
// value. Their accuracy elsewhere is the sweeps' subject.

#include "rule.h"

#include <initializer_list>

namespace audit {
namespace {

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

// A special value is a zero, an infinity, NaN or a small integer, which no error bound loosens.
Value special(Value result) {
  if (is_finite(result) && !mpfr_integer_p(Real(result)))
    throw Complaint("no document gives the function an exact value here");
  return result;
}

Value special(Unary function, Value x) { return special(rounded(function, x)); }

// A multiple of pi other than zero is inexact.
Allowed angle(unsigned ulps, Value result) {
  return is_zero(result) || is_nan(result) ? Allowed(result) : within(ulps, result);
}

// The inverse of a monotonic function: the point, among its special ones, at which it gives y.
template <class Function> Value inverse(Function function, Value y) {
  const Value ends[] = {number(y.format, -infinite), number(y.format, infinite)};
  for (const Value x : {ends[0], ends[1], y}) {
    if (equal(function(x), y))
      return x;
  }
  if (!is_nan(y) && less(function(ends[0]), y) != less(function(ends[1]), y))
    throw Complaint("no document gives the function an exact value here");
  return {y.format, quiet_nan_bits(y.format)};
}

Value error(Value x) { return rounded(mpfr_erf, x); }
Value complementary_error(Value x) { return rounded(mpfr_erfc, x); }

// At infinities and NaN only, where the scale of x does not matter.
Value normal_distribution(Value x) {
  if (is_finite(x))
    return number(x.format, 0.5);
  return scaled(complementary_error(rounded(mpfr_neg, x)), integer(Format::i32, -1));
}

int log_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

// MPFR gives +0 at both infinities, but j1 is odd.
Value bessel_j1(Value x) {
  const Value y = special(mpfr_j1, rounded(mpfr_abs, x));
  return is_negative(x) ? rounded(mpfr_neg, y) : y;
}

// CUDA has no negative orders.
Value of_order(int (*function)(mpfr_ptr, long, mpfr_srcptr, mpfr_rnd_t), Value order, Value x) {
  if (is_negative(order))
    return {x.format, quiet_nan_bits(x.format)};
  return special(computed(x.format, MPFR_RNDN, [&](mpfr_ptr result, mpfr_rnd_t way) {
    return function(result, static_cast<long>(order.bits), Real(x), way);
  }));
}

// For a function that MPFR lacks, and that has the special values of one that it has.
Value like(Unary function, Value x) {
  if (mpfr_regular_p(Real(x)))
    throw Complaint("no document gives the function an exact value here");
  return special(function, x);
}

// Annex F lists every power with a zero, an infinity or a NaN in it, and those of 1.
Allowed power(Value x, Value y) {
  const Value result = rounded(mpfr_pow, x, y);
  const bool listed = !mpfr_regular_p(Real(x)) || !mpfr_regular_p(Real(y)) || is_nan(result) ||
                      equal(x, number(x.format, 1));
  return listed ? Allowed(result) : within(x.format == Format::f32 ? 4 : 2, result);
}

Value length(Value x, Value y) {
  const Value result = rounded(mpfr_hypot, x, y);
  return is_zero(x) || is_zero(y) ? result : special(result);
}

} // namespace

#define SPECIAL(name) C_FUNCTION(#name, 1, special(mpfr_##name, a))
SPECIAL(sin);
SPECIAL(cos);
SPECIAL(tan);
SPECIAL(asin);
SPECIAL(acos);
SPECIAL(sinh);
SPECIAL(cosh);
SPECIAL(tanh);
SPECIAL(asinh);
SPECIAL(acosh);
SPECIAL(atanh);
SPECIAL(exp);
SPECIAL(exp2);
SPECIAL(exp10);
SPECIAL(expm1);
SPECIAL(log);
SPECIAL(log2);
SPECIAL(log10);
SPECIAL(log1p);
SPECIAL(cbrt);
SPECIAL(erf);
SPECIAL(erfc);
SPECIAL(j0);
SPECIAL(y0);
SPECIAL(y1);

FORMULA("__((sin|cos|exp|exp10|log|log2|log10)f)", "$1(a)");
RULE("hsin", special(mpfr_sin, a));
RULE("htanh(_approx)?", special(mpfr_tanh, a));
RULE("hlog(2|10)?", special(mpfr_log, a));
RULE("hexp(2|10)?", special(mpfr_exp, a));

C_FUNCTION("sinpi", 1, like(mpfr_sin, a));
C_FUNCTION("cospi", 1, like(mpfr_cos, a));
C_FUNCTION("cyl_bessel_i0", 1, like(mpfr_cosh, a));
C_FUNCTION("cyl_bessel_i1", 1, like(mpfr_sinh, a));
C_FUNCTION("erfcx", 1, like(mpfr_exp, rounded(mpfr_neg, a)));
FORMULA("SINE_OF\\(sincos(pi)?(f?)\\)", "sin$1$2(a)");
FORMULA("COSINE_OF\\(sincos(pi)?(f?)\\)", "cos$1$2(a)");

C_FUNCTION("atan", 1, angle(2, rounded(mpfr_atan, a)));
C_FUNCTION("atan2", 2, angle(a.format == Format::f32 ? 3 : 2, rounded(mpfr_atan2, a, b)));
C_FUNCTION("pow", 2, power(a, b));
C_FUNCTION("rsqrt", 1, reciprocal(special(mpfr_sqrt, a)));
C_FUNCTION("rcbrt", 1, reciprocal(special(mpfr_cbrt, a)));

C_FUNCTION("hypot", 2, length(a, b));
C_FUNCTION("norm3d", 3, length(rounded(mpfr_hypot, a, b), c));
C_FUNCTION("norm4d", 4, length(rounded(mpfr_hypot, a, b), rounded(mpfr_hypot, c, d)));
FORMULA("OF_ARRAY\\(normf?\\)", "hypot(a, b)");
FORMULA("rhypotf?|OF_ARRAY\\(rnormf?\\)", "1 / hypot(a, b)");
FORMULA("rnorm3df?", "1 / norm3d(a, b, c)");
FORMULA("rnorm4df?", "1 / norm4d(a, b, c, d)");

C_FUNCTION("erfinv", 1, inverse(error, a));
C_FUNCTION("erfcinv", 1, inverse(complementary_error, a));
C_FUNCTION("normcdf", 1, special(normal_distribution(a)));
C_FUNCTION("normcdfinv", 1, inverse(normal_distribution, a));
C_FUNCTION("lgamma", 1, special(log_gamma, a));
C_FUNCTION("tgamma", 1, special(mpfr_gamma, a));

C_FUNCTION("j1", 1, bessel_j1(a));
RULE("jnf?", of_order(mpfr_jn, a, b));
RULE("ynf?", of_order(mpfr_yn, a, b));

} // namespace audit
