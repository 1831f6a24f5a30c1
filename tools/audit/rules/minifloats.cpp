// The functions of cuda_fp8.h, cuda_fp6.h and cuda_fp4.h, and e8m0, which cases show as its byte.
// Their other arguments are enumerators, so the rules match whole expressions.

#include "rule.h"

namespace audit {
namespace {

mpfr_rnd_t named_rounding(const Call &call) {
  return call.says("cudaRoundZero")     ? MPFR_RNDZ
         : call.says("cudaRoundPosInf") ? MPFR_RNDU
                                        : MPFR_RNDN;
}

// The magnitude as a power of two, from 2^-127 to 2^127.
Value to_scale(Value x, mpfr_rnd_t rounding, bool saturate) {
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

Allowed from_scale(Format format, Value byte) {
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

} // namespace

#define TO(target) "\\[__nv_cvt_\\w+_to_" target "(x2)?\\(a, "

RULE(TO("fp8") "__NV_NOSAT, kind<(\\w+)>\\)\\]", round_to(call.type(2), a));
RULE(TO("fp8") "__NV_SATFINITE, kind<(\\w+)>\\)\\]", saturating(call.type(2), a));
RULE("four_of<__nv_fp8x4_(\\w+)>",
     integer(Format::u32, static_cast<long>(saturating(call.type(1), a).first.bits) * 0x01010101));
RULE(TO("fp[46]") "kind<(\\w+)>, cudaRound(Nearest|Zero)\\)\\]",
     saturating(call.type(2), a, named_rounding(call)));
RULE("\\[__nv_cvt_fp[468](x2)?_to_halfraw2?\\(a, kind<\\w+>\\)\\]", round_to(Format::f16, a));

RULE(TO("e8m0") "__NV_(NOSAT|SATFINITE), cudaRound(Zero|PosInf)\\)\\]",
     to_scale(a, named_rounding(call), call.says("SATFINITE")));
RULE("\\[__nv_fp8(x[24])?_e8m0\\((a|a.low, a.high)\\).__x\\]", to_scale(a, MPFR_RNDU, true));
RULE("__nv_cvt_e8m0(x2)?_to_bf162?raw", from_scale(Format::bf16, a));
RULE("\\[\\w+\\(from_bytes<__nv_fp8(x[24])?_e8m0>\\(a\\)\\)\\]", from_scale(call.result, a));

} // namespace audit
