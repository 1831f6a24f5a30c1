// Builds a line of output with integer code, since printf's %a is the host's and varies with it.
#pragma once

#include "../answer.h"
#include "../model/rounding.h"

#if TIEBREAK_HOST_LIBRARY
#include <cstdio>
#endif

namespace tiebreak::detail {

inline constexpr int max_line_length = 510;

struct Line {
  char text[max_line_length + 2];
  int length;
};

static __device__ Line line;

__device__ TIEBREAK_OUTLINE void put(char character) {
  if (line.length <= max_line_length)
    line.text[line.length++] = character;
}

__device__ TIEBREAK_OUTLINE void put(const char *text) {
#pragma unroll 1
  while (*text != '\0')
    put(*text++);
}

// Ends the line with `ending`. One that does not fit becomes an error, never a shorter line.
__device__ TIEBREAK_OUTLINE void end_line(const char *ending = "") {
  put(ending);
  line.text[line.length] = '\0';
  printf(line.length > max_line_length ? "# error line too long: %s\n" : "%s\n", line.text);
  line.length = 0;
}

__device__ TIEBREAK_OUTLINE void put_hex_digits(Bits number, int digits) {
#pragma unroll 1
  while (digits-- > 0)
    put("0123456789abcdef"[number >> 4 * digits & 15]);
}

__device__ TIEBREAK_OUTLINE void put_decimal(Bits number) {
  Bits scale = 1;
#pragma unroll 1
  while (number / 10 >= scale)
    scale *= 10;
#pragma unroll 1
  for (; scale > 0; scale /= 10)
    put(static_cast<char>('0' + number / scale % 10));
}

__device__ TIEBREAK_OUTLINE void put(Format format) { put(name_of(format)); }

__device__ inline void put_bits(Value x) {
  put("0x");
  put_hex_digits(x.bits, (width(x.format) + 3) / 4);
}

// Normalised even when subnormal, so that equal numbers read the same in every format.
__device__ inline void put_hex_float(Value x) {
  const model::Number number = model::normalized(model::unpack(x), 52);
  Bits fraction = number.significand & low_bits(52);
  put(fraction == 0 ? "0x1" : "0x1.");
#pragma unroll 1
  for (; fraction != 0; fraction = fraction << 4 & low_bits(52))
    put_hex_digits(fraction >> 48, 1);
  const int exponent = number.exponent + 52;
  put(exponent < 0 ? "p-" : "p+");
  put_decimal(static_cast<Bits>(exponent < 0 ? -exponent : exponent));
}

__device__ TIEBREAK_OUTLINE void put_value(Format format, Bits bits, bool with_bits) {
  const Value x = {format, bits};
  const Class kind = classify(format, bits);
  put(format);
  if (bits == never_stored)
    return put(" poison");
  put(is_negative(x) && kind != Class::nan ? " -" : " ");
  if (format == Format::boolean)
    put(bits == 0 ? "false" : "true");
  else if (!is_floating(format))
    put_decimal(magnitude(x));
  else if (kind != Class::finite || is_zero(x))
    put(kind == Class::nan ? "nan" : kind == Class::infinite ? "inf" : "0x0p+0");
  else
    put_hex_float(x);
  if (with_bits) {
    put(" (");
    put_bits(x);
    put(')');
  }
}

// A NaN other than the plain quiet one shows its bits, to keep the ids of cases apart.
__device__ inline void put_operand(Value x) {
  put_value(x.format, x.bits, false);
  if (is_nan(x) && x.bits != quiet_nan_bits(x.format)) {
    put(':');
    put_bits(x);
  }
}

__device__ TIEBREAK_OUTLINE void put(const Answer &answer, bool with_bits) {
  const Value first = answer.first;
  if (answer.kind == Answer::anything || answer.kind == Answer::nan_kind) {
    const bool quiet = answer.kind == Answer::nan_kind && (first.bits & quiet_bit(first.format));
    put(first.format);
    put(answer.kind == Answer::anything ? " anything" : quiet ? " quiet nan" : " signalling nan");
    return;
  }
  put_value(first.format, first.bits,
            answer.kind == Answer::same_bits || (with_bits && !is_nan(first)));
  if (answer.kind == Answer::either && answer.second.bits != first.bits) {
    put(" or ");
    put_value(first.format, answer.second.bits, with_bits);
  }
  if (answer.ulps > 0) {
    put(" within ");
    put_decimal(answer.ulps);
    put(" ulp");
  }
}

} // namespace tiebreak::detail
