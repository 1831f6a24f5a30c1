// Casts in each syntax, and the conversions that C++ makes by itself (C++17 [conv]).

#include "rule.h"

namespace audit {

Allowed cast(Format format, Value x) {
  if (x.format == format)
    return x;
  if (format == Format::boolean)
    return boolean(!mpfr_zero_p(Real(x)));
  // The constructors of cuda_fp8.h, cuda_fp6.h and cuda_fp4.h saturate.
  if (is_floating(format))
    return width(format) <= 8 ? saturating(format, x) : round_to(format, x);
  if (is_floating(x.format))
    return converted_to_integer(format, x, MPFR_RNDZ);
  return signed_value(format, is_negative(x), magnitude(x));
}

static Allowed reinterpreted(Format format, Value x) {
  if (x.bits > tiebreak::low_bits(width(format)))
    throw Complaint(text_of(x) + " has more bits than " + name_of(format));
  return same_bits({format, x.bits});
}

RULE("static_cast<(.+)>", cast(call.type(1), a));
RULE("bit_cast<(.+)>", reinterpreted(call.type(1), a));

} // namespace audit
