// C++'s operators (C++17 [expr]), with IEEE 754's results for floating types. The evaluator adds
// ?:, && and ||, and the fusing of a product with a sum.

#include "rule.h"

namespace audit {
namespace {

// C23 6.3.1.1: _BitInt is not promoted.
Format promoted(Format format) {
  const bool bit_precise = format == Format::i7 || format == Format::u7;
  return !is_floating(format) && width(format) < 32 && !bit_precise ? Format::i32 : format;
}

// Unsigned integers wrap around; for signed ones that is undefined.
Allowed whole_result(Format format, const Real &exact, Bits wrapped) {
  if (sign_bit(format) != 0 || !mpfr_number_p(exact))
    return holds(format, exact) ? held(format, exact) : anything(format);
  return Value{format, wrapped & tiebreak::low_bits(width(format))};
}

Allowed arithmetic(char symbol, Value left, Value right) {
  const Format format = common_format(left.format, right.format);
  const Value a = cast(format, left).first;
  const Value b = cast(format, right).first;
  const auto function = symbol == '+'   ? mpfr_add
                        : symbol == '-' ? mpfr_sub
                        : symbol == '*' ? mpfr_mul
                        : symbol == '/' ? mpfr_div
                                        : mpfr_fmod;
  if (is_floating(format) && symbol != '%')
    return rounded(function, a, b);
  if (is_floating(format))
    throw Complaint("% takes integers");
  Real exact;
  function(exact, Real(a), Real(b), MPFR_RNDZ);
  const Bits wrapped = symbol == '+'   ? a.bits + b.bits
                       : symbol == '-' ? a.bits - b.bits
                       : symbol == '*' ? a.bits * b.bits
                                       : mpfr_get_ui(exact, MPFR_RNDZ);
  return whole_result(format, whole(exact, MPFR_RNDZ), wrapped);
}

Value comparison(const std::string &symbol, Value left, Value right) {
  const Format format = common_format(left.format, right.format);
  const Value a = cast(format, left).first;
  const Value b = cast(format, right).first;
  if (symbol == "==" || symbol == "!=")
    return boolean(equal(a, b) == (symbol == "=="));
  return boolean((symbol[0] == '<' ? less(a, b) : less(b, a)) || (symbol[1] == '=' && equal(a, b)));
}

Value as_integer(Format format, Value x) {
  if (is_floating(format))
    throw Complaint("bit operators take integers");
  return cast(format, x).first;
}

Value bitwise(char symbol, Value left, Value right) {
  const Format format = common_format(left.format, right.format);
  const Bits a = as_integer(format, left).bits;
  const Bits b = as_integer(format, right).bits;
  return {format, symbol == '&' ? a & b : symbol == '|' ? a | b : a ^ b};
}

Allowed shifted(bool leftward, Value left, Value count) {
  const Value a = as_integer(promoted(left.format), left);
  if (is_negative(count) || magnitude(count) >= static_cast<Bits>(width(a.format)))
    return anything(a.format);
  if (leftward)
    return Value{a.format, a.bits << count.bits & tiebreak::low_bits(width(a.format))};
  Real exact = a;
  mpfr_div_2ui(exact, exact, count.bits, MPFR_RNDN);
  return held(a.format, whole(exact, MPFR_RNDD));
}

} // namespace

Format common_format(Format a, Format b) {
  if (is_floating(a) != is_floating(b))
    return is_floating(a) ? a : b;
  a = promoted(a);
  b = promoted(b);
  if (width(a) != width(b))
    return width(a) > width(b) ? a : b;
  return sign_bit(a) == 0 ? a : b;
}

RULE("operator([-+*/%])", arithmetic(call.group(1)[0], a, b));
RULE("operator([<>]=?|==|!=)", comparison(call.group(1), a, b));
RULE("operator([&|^])", bitwise(call.group(1)[0], a, b));
RULE("operator(<<|>>)", shifted(call.says("<<"), a, b));
RULE("unary-", is_floating(a.format) ? rounded(mpfr_neg, a) : arithmetic('-', boolean(false), a));
RULE("unary\\+", cast(promoted(a.format), a));
RULE("unary!", boolean(is_zero(a)));
RULE("unary~", bitwise('^', a, integer(promoted(a.format), -1)));

} // namespace audit
