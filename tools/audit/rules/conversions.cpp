// The CUDA Math API's type casting intrinsics, and its half and bfloat16 conversion and data
// movement functions.

#include "rule.h"

namespace audit {

Allowed converted_to_integer(Format format, Value x, mpfr_rnd_t rounding) {
  const bool cuda_type = width(x.format) <= 16 && !has(x.format, tiebreak::layout::twin);
  if (!cuda_type)
    return to_integer(format, x, rounding);
  if (is_nan(x))
    return Value{format, width(format) == 64 ? Bits{1} << 63 : 0};
  // cuda_bf16.h states the clamped values for these types alone.
  const bool clamps = x.format != Format::bf16 || width(format) == 8 || format == Format::i16 ||
                      format == Format::i32;
  return clamps ? saturating(format, x, rounding) : to_integer(format, x, rounding);
}

// The operand is first converted to the parameter's type, the first group.
static Allowed by_name(const Call &call, Value x) {
  const Value operand = cast(call.type(1), x).first;
  const Format format = call.type(2);
  return is_floating(format) ? round_to(format, operand, call.rounding)
                             : converted_to_integer(format, operand, call.rounding);
}

#define TYPE "(double|float|half|bfloat16|u?char|u?short|u?int|u?ll|longlong)"

RULE("__" TYPE "2" TYPE "(_r[nzud])?", by_name(call, a));
RULE("__" TYPE "_as_" TYPE, same_bits({call.type(2), a.bits}));
RULE("__double2hiint", Value{Format::i32, a.bits >> 32});
RULE("__double2loint", Value{Format::i32, a.bits & 0xffffffff});
RULE("__hiloint2double", same_bits({Format::f64, a.bits << 32 | b.bits}));

// cvt.rna.tf32.f32. The second form takes the result out of the float that holds it.
RULE("__float_to_tf32", round_to(Format::f32, round_to(Format::tf32, a, MPFR_RNDNA)));
RULE("\\[__float_as_uint\\(__float_to_tf32\\(a\\)\\) >> 13\\]",
     round_to(Format::tf32, a, MPFR_RNDNA));

FORMULA("__float2?2(half|bfloat16)2_rn", "__float2$1_rn(a)");
FORMULA("__floats2(half|bfloat16)2_rn", "{__float2$1_rn(a), __float2$1_rn(b)}");
FORMULA("__(half|bfloat16)22float2", "f32(a)");
FORMULA("__low2float", "f32(a.x)");
FORMULA("__high2float", "f32(a.y)");
FORMULA("make_float2", "{f32(a), f32(b)}");

// Moves between lanes are tested on pairs written as one u32, whose low half is the first lane.
static Bits low(Value pair) { return pair.bits & 0xffff; }
static Bits high(Value pair) { return pair.bits >> 16; }
static Value pair_of(Bits first, Bits second) { return {Format::u32, second << 16 | first}; }

RULE("__low2(half|bfloat16)", Value{Format::u16, low(a)});
RULE("__high2(half|bfloat16)", Value{Format::u16, high(a)});
RULE("__low2(half|bfloat16)2", pair_of(low(a), low(a)));
RULE("__high2(half|bfloat16)2", pair_of(high(a), high(a)));
RULE("__lows2(half|bfloat16)2", pair_of(low(a), low(b)));
RULE("__highs2(half|bfloat16)2", pair_of(high(a), high(b)));
RULE("__lowhigh2highlow", pair_of(high(a), low(a)));
RULE("__half2half2|__bfloat162bfloat162", pair_of(a.bits, a.bits));
RULE("(__halves2|make_)(half|bfloat16)2", pair_of(a.bits, b.bits));

// clang merges two narrowing casts where it may contract, which it does by default.
RULE("\\[(_Float16|__bf16)\\(float\\(a\\)\\)\\]",
     either(round_to(call.type(1), round_to(Format::f32, a)),
            round_to(call.type(1), a.format == Format::f64 ? a : round_to(Format::f32, a))));

// Conversions/int128.cu: an integer moved up by 64 bits, plus `addend`.
static Value from_high_half(Format format, Value x, unsigned addend) {
  Real wide;
  mpfr_mul_2ui(wide, Real(x), 64, MPFR_RNDN);
  mpfr_add_ui(wide, wide, addend, MPFR_RNDN);
  return round_to(format, wide);
}

// x * 2^shift as a 128-bit integer, and of that the 64 bits from `shift` up.
static Allowed half_of_integer(Format format, Value x, int shift) {
  if (!is_finite(x))
    return anything(format);
  Real wide;
  mpfr_mul_2ui(wide, Real(x), shift, MPFR_RNDN);
  mpfr_trunc(wide, wide);
  const bool is_signed = sign_bit(format) != 0;
  if (mpfr_cmp_si_2exp(wide, is_signed ? -1 : 0, 127) < 0 ||
      mpfr_cmp_si_2exp(wide, 1, is_signed ? 127 : 128) >= 0)
    return anything(format);
  mpfr_div_2ui(wide, wide, shift, MPFR_RNDN);
  mpfr_floor(wide, wide);
  mpfr_fmod(wide, wide, Real(number(Format::f64, 0x1p64)), MPFR_RNDN);
  const bool negative = mpfr_sgn(wide) < 0;
  mpfr_abs(wide, wide, MPFR_RNDN);
  return signed_value(format, negative, held(Format::u64, wide).bits);
}

FORMULA("widened", "a");
RULE("\\[(\\w+)\\(times_2_64\\(a\\)( \\+ 1)?\\)\\]",
     from_high_half(call.type(1), a, call.group(2).empty() ? 0 : 1));
RULE("\\[(\\w+)\\(Wide<\\w+>\\(a\\)\\)\\]", half_of_integer(call.type(1), a, 0));
RULE("\\[(\\w+)\\(Wide<\\w+>\\(a \\* 0x1p64f\\) >> 64\\)\\]", half_of_integer(call.type(1), a, 64));

} // namespace audit
