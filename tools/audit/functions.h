// The operations of IEEE 754 and C that take more than one call of MPFR.
#pragma once

#include "allowed.h"

namespace audit {

// Comparisons of numbers in any two formats. NaN makes each false.
bool equal(Value a, Value b);
bool less(Value a, Value b);
bool less_or_equal(Value a, Value b);

// rint, round, trunc, ceil and floor.
Value integral(Value x, mpfr_rnd_t rounding);

// Anything for NaN, and for a result that the integer format does not hold.
Allowed to_integer(Format format, Value x, mpfr_rnd_t rounding);

// What is out of range, infinity too, becomes the nearest finite value. NaN stays NaN, is the
// largest value of a floating format that has none, and is anything in an integer.
Allowed saturating(Format format, Value x, mpfr_rnd_t rounding = MPFR_RNDN);

// Clamps to [+0, 1]; NaN gives +0.
Value unit_clamped(Value x);

// These two keep a NaN, and like mpfr_min and mpfr_max, which drop it, put -0 below +0.
Value minimum(Value a, Value b);
Value maximum(Value a, Value b);

Value reciprocal(Value x, mpfr_rnd_t rounding = MPFR_RNDN);
Value reciprocal_root(Value x);
Value next_after(Value x, Value target);

// x * 2^power, as ldexp.
Value scaled(Value x, Value power);
Value power_of_two(Format format, int exponent);

// logb.
Value binary_exponent(Value x);

// The two results of frexp.
Value frexp_fraction(Value x);
Allowed frexp_exponent(Value x);

// What modf returns.
Value fractional_part(Value x);

// remquo's quotient % 8.
Allowed quotient_bits(Value a, Value b);

} // namespace audit
