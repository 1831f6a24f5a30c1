#include "text.h"

#include <cstdio>
#include <cstdlib>

namespace audit {
namespace {

constexpr struct {
  const char *name;
  Format format;
} cpp_types[] = {
    {"double", Format::f64},
    {"float", Format::f32},
    {"half", Format::f16},
    {"__half", Format::f16},
    {"bfloat16", Format::bf16},
    {"nv_bfloat16", Format::bf16},
    {"__nv_bfloat16", Format::bf16},
    {"__nv_fp8_e5m2", Format::e5m2},
    {"__nv_fp8_e4m3", Format::e4m3},
    {"__nv_fp6_e3m2", Format::e3m2},
    {"__nv_fp6_e2m3", Format::e2m3},
    {"__nv_fp4_e2m1", Format::e2m1},
    {"signed char", Format::i8},
    {"unsigned char", Format::u8},
    {"short", Format::i16},
    {"unsigned short", Format::u16},
    {"int", Format::i32},
    {"unsigned", Format::u32},
    {"unsigned int", Format::u32},
    {"unsigned long", Format::c_ulong},
    {"long long", Format::i64},
    {"unsigned long long", Format::u64},
    // As the names of CUDA's conversion functions shorten them.
    {"uchar", Format::u8},
    {"ushort", Format::u16},
    {"char", Format::i8},
    {"uint", Format::u32},
    {"ll", Format::i64},
    {"longlong", Format::i64},
    {"ull", Format::u64},
};

std::string bits_of(Value x) { return hex(x.bits, (width(x.format) + 3) / 4); }

std::string magnitude_text(Value x) {
  if (x.format == Format::boolean)
    return x.bits != 0 ? "true" : "false";
  if (!is_floating(x.format))
    return std::to_string(magnitude(x));
  if (!is_finite(x) || is_zero(x))
    return is_nan(x) ? "nan" : is_zero(x) ? "0x0p+0" : "inf";
  long exponent = 0;
  const double fraction = mpfr_get_d_2exp(&exponent, Real({x.format, magnitude(x)}), MPFR_RNDN);
  char buffer[32];
  std::snprintf(buffer, sizeof buffer, "%a", 2 * fraction);
  std::string text = buffer;
  take_suffix(text, "+0");
  return text + (exponent > 0 ? "+" : "") + std::to_string(exponent - 1);
}

// Cuts the text at `separator`, and gives what followed.
std::string take_after(std::string &text, const std::string &separator) {
  const size_t at = text.find(separator);
  if (at == std::string::npos)
    return "";
  std::string rest = text.substr(at + separator.size());
  text.resize(at);
  return rest;
}

Value parse_value(std::string text) {
  const std::string digits = take_after(text, " ");
  const Format format = format_named(text);
  if (format == Format::boolean)
    return boolean(digits == "true");
  Real x;
  mpfr_strtofr(x, digits.c_str(), nullptr, 0, MPFR_RNDN);
  if (!holds(format, x))
    throw Complaint(digits + " is not a value of " + text);
  return held(format, x);
}

Value parse_bits(Format format, const std::string &text) {
  return {format, std::strtoull(text.c_str(), nullptr, 16) & tiebreak::low_bits(width(format))};
}

Allowed parse_leniently(std::string text) {
  if (take_suffix(text, " anything"))
    return anything(format_named(text));
  if (take_suffix(text, " quiet nan"))
    return quiet_nan(format_named(text));
  if (take_suffix(text, " signalling nan"))
    return signalling_nan(format_named(text));
  const std::string bits = take_after(text, " (");
  if (!bits.empty())
    return same_bits(parse_bits(parse_value(text).format, bits));
  const std::string ulps = take_after(text, " within ");
  const std::string second = take_after(text, " or ");
  Allowed wanted = within(std::strtoul(ulps.c_str(), nullptr, 10), parse_value(text));
  if (!second.empty())
    wanted.second = {wanted.format(), parse_value(second).bits};
  return wanted;
}

} // namespace

bool take_prefix(std::string &text, const std::string &part) {
  const bool found = text.compare(0, part.size(), part) == 0;
  if (found)
    text.erase(0, part.size());
  return found;
}

bool take_suffix(std::string &text, const std::string &part) {
  const size_t at = text.size() - part.size();
  const bool found = text.size() >= part.size() && text.compare(at, part.size(), part) == 0;
  if (found)
    text.resize(at);
  return found;
}

Format find_format(const std::string &name) {
  for (const Format format : all_formats) {
    if (name == name_of(format))
      return format;
  }
  for (const auto &type : cpp_types) {
    if (name == type.name)
      return type.format;
  }
  return Format::none;
}

Format format_named(const std::string &name) {
  const Format format = find_format(name);
  if (format == Format::none)
    throw Complaint("'" + name + "' is not a type; tools/audit/text.cpp lists their names");
  return format;
}

std::string hex(Bits number, int digits) {
  char buffer[24];
  std::snprintf(buffer, sizeof buffer, "0x%0*llx", digits, number);
  return buffer;
}

std::string text_of(Value x) {
  if (x.format == Format::none)
    return "none";
  const bool special_nan = is_nan(x) && x.bits != quiet_nan_bits(x.format);
  return name_of(x.format) + std::string(is_negative(x) && !is_nan(x) ? " -" : " ") +
         magnitude_text(x) + (special_nan ? ":" + bits_of(x) : "");
}

std::string text_of(const Allowed &allowed) {
  const std::string format = name_of(allowed.format());
  if (allowed.kind == Allowed::all)
    return format + " anything";
  if (allowed.kind == Allowed::nan_kind)
    return format +
           (same_set(allowed, quiet_nan(allowed.format())) ? " quiet nan" : " signalling nan");
  const auto plain = [&](Value x) { return is_nan(x) ? format + " nan" : text_of(x); };
  std::string text = plain(allowed.first);
  if (allowed.kind == Allowed::pattern)
    return text + " (" + bits_of(allowed.first) + ")";
  if (plain(allowed.second) != text)
    text += " or " + plain(allowed.second);
  return allowed.ulps == 0 ? text : text + " within " + std::to_string(allowed.ulps) + " ulp";
}

Value parse_operand(const std::string &text) {
  std::string number = text;
  const std::string bits = take_after(number, ":");
  const Value x = bits.empty() ? parse_value(number) : parse_bits(parse_value(number).format, bits);
  if (text_of(x) != text)
    throw Complaint("cannot read the operand '" + text + "'");
  return x;
}

Allowed parse_wanted(const std::string &text) {
  const Allowed wanted = parse_leniently(text);
  if (text_of(wanted) != text)
    throw Complaint("cannot read the wanted value '" + text + "'");
  return wanted;
}

} // namespace audit
