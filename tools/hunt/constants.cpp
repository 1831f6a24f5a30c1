#include "constants.h"

#include "lib/mpfr/rules.h"
#include "lib/text.h"

namespace hunt {
namespace {

Expression literal(const std::string &text, bool negative) {
  Expression digits = {Expression::literal, text};
  return negative ? call("unary-", {std::move(digits)}) : digits;
}

Expression cast_to(Format format, Expression operand) {
  return call("static_cast<" + type_name({format}) + ">", {std::move(operand)});
}

// Decimal where that is short and exact: an inexact literal may be rounded either way.
Expression floating_literal(Value x) {
  const Value size = {x.format, magnitude(x)};
  char decimal[32];
  std::snprintf(decimal, sizeof decimal, "%g", mpfr_get_d(Real(size), MPFR_RNDN));
  Real read;
  const bool is_exact = mpfr_strtofr(read, decimal, nullptr, 10, MPFR_RNDN) == 0 &&
                        mpfr_equal_p(read, Real(size)) != 0;
  std::string text = is_exact ? decimal : split(text_of(size, false), " ")[1];
  text += text.find_first_of(".ep") == std::string::npos ? ".0" : "";
  return literal(x.format == Format::f32 ? text + "f" : text, is_negative(x));
}

const char *integer_suffix(Format format) {
  return format == Format::i32   ? ""
         : format == Format::u32 ? "U"
         : format == Format::i64 ? "LL"
         : format == Format::u64 ? "ULL"
                                 : nullptr;
}

bool is_plain_constant(const Expression &node) {
  if (node.name == "unary-")
    return node.children[0].children.empty() && is_plain_constant(node.children[0]);
  return node.kind == Expression::literal ||
         (node.kind == Expression::call && node.callee.operation->is_constant);
}

} // namespace

Expression as_bits(Value x) {
  return call("with_bits<" + type_name({x.format}) + ">", {literal(hex(x.bits), false)});
}

Expression as_literal(Value x) {
  if (x.format == Format::boolean)
    return call(is_zero(x) ? "false" : "true", {});
  if (is_floating(x.format)) {
    if (!is_finite(x))
      return as_bits(x);
    if (x.format == Format::f32 || x.format == Format::f64)
      return floating_literal(x);
    return cast_to(x.format, floating_literal(round_to(Format::f32, x)));
  }
  // The least integer has no positive twin to negate.
  if (magnitude(x) > largest_bits(x.format))
    return cast_to(x.format, literal(hex(x.bits), false));
  const char *suffix = integer_suffix(x.format);
  Expression number =
      literal(std::to_string(magnitude(x)) + (suffix ? suffix : ""), is_negative(x));
  return suffix ? number : cast_to(x.format, std::move(number));
}

Expression as_inexact_literal(Value below, int eighths, bool is_decimal) {
  Real x;
  mpfr_sub(x, Real({below.format, below.bits + 1}), Real(below), MPFR_RNDN);
  mpfr_mul_d(x, x, eighths / 8.0, MPFR_RNDN);
  mpfr_add(x, x, Real(below), MPFR_RNDN);
  char digits[64];
  mpfr_snprintf(digits, sizeof digits, is_decimal ? "%.24Re" : "%Ra", static_cast<mpfr_ptr>(x));
  const std::string suffix = below.format == Format::f32 ? "f" : "";
  return call("inexact", {{Expression::inexact_literal, digits + suffix}});
}

std::optional<Expression> as_pair(Expression low, Expression high, Format format) {
  const char *maker = format == Format::f32    ? "make_float2"
                      : format == Format::f16  ? "__halves2half2"
                      : format == Format::bf16 ? "__halves2bfloat162"
                                               : nullptr;
  if (maker == nullptr)
    return {};
  return call(maker, {std::move(low), std::move(high)});
}

bool is_constant(const Expression &node) {
  if (node.kind != Expression::call || node.children.empty())
    return is_plain_constant(node);
  if (contains(node.name, "make_") || contains(node.name, "__halves2"))
    return is_constant(node.children[0]) && is_constant(node.children[1]);
  if (contains(node.name, "static_cast<") || contains(node.name, "with_bits<"))
    return is_plain_constant(node.children[0]);
  return is_plain_constant(node);
}

bool is_leaf(const Expression &node) { return node.children.empty() || is_constant(node); }

} // namespace hunt
