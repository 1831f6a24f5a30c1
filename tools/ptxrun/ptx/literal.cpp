#include "ptx/literal.h"

#include "instructions/real.h"
#include "stop.h"

#include <charconv>
#include <cstring>

namespace ptxrun {
namespace {

struct FloatLiteral {
  const Format *format = nullptr; // null if the token is something else
  Bits bits = 0;
};

FloatLiteral read_float(std::string_view token) {
  const char *last = token.data() + token.size();
  const std::string_view prefix = token.substr(0, 2);
  Bits bits = 0;
  if (prefix == "0f" || prefix == "0F" || prefix == "0d" || prefix == "0D") {
    const Format &format = prefix[1] == 'f' || prefix[1] == 'F' ? binary32 : binary64;
    const bool whole = std::from_chars(token.data() + 2, last, bits, 16).ptr == last;
    return {whole && token.size() == 2U + format.width() / 4 ? &format : nullptr, bits};
  }
  double value = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
  std::memcpy(&bits, &value, sizeof bits);
  const bool whole = error == std::errc() && end == last;
  return {whole && token.find_first_of(".eE") != token.npos ? &binary64 : nullptr, bits};
}

} // namespace

Bits take_literal(Lexer &lexer, const Type &type) {
  const bool negative = lexer.accept("-");
  if (!lexer.at_number())
    lexer.unexpected("a number");
  auto [format, bits] = read_float(lexer.peek());
  if (!format) {
    if (type.kind == Kind::Float)
      lexer.unexpected("a floating-point number");
    const Bits value = negative ? -lexer.take_integer() : lexer.take_integer();
    return type.kind == Kind::Predicate ? value != 0 : value & low_bits(type.width);
  }
  // ptxas gives a .b16 the literal's low bits, and does not convert it.
  const bool same = type.kind == Kind::Untyped ? type.width == format->width() || type.width == 16
                                               : type.format == format;
  if (!same && type.format != &binary32 && type.format != &binary64)
    lexer.unexpected("a value of type ." + std::string(type.name));
  lexer.take();
  bits ^= negative ? format->sign() : 0;
  return same ? bits & low_bits(type.width)
              : Real(*format, bits).round(*type.format, Rounding::NearestEven);
}

Bits take_offset(Lexer &lexer) {
  return lexer.accept("+") || lexer.peek() == "-" ? take_literal(lexer, *find_type("s64")) : 0;
}

} // namespace ptxrun
