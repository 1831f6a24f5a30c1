#include "toolchain.h"

#include "lib/words.h"

#include <functional>
#include <map>
#include <regex>

namespace hunt {
namespace {

bool is_half(Format format) { return format == Format::f16 || format == Format::bf16; }
bool is_fp8(Format format) { return is_floating(format) && width(format) == 8; }
bool is_class(Type type) { return type.lanes > 1 || is_half(type.format) || is_fp8(type.format); }
bool is_clangs_float(Format format) { return is_floating(format) && has(format, layout::twin); }

// The types that C++'s arithmetic is done in.
bool is_promoted(Type type) {
  return !is_class(type) && width(type.format) % 32 == 0 && !has(type.format, layout::twin);
}

bool has_operators(Type type) {
  return type.format == Format::none || is_promoted(type) || is_half(type.format) ||
         is_clangs_float(type.format);
}

bool can_be_a_lane(Type type) {
  return !is_class(type) && !is_bit_precise(type.format) && type.format != Format::c_long;
}

bool applies_to_vectors(const Operation &operation, Type type) {
  if (operation.name == "operator/")
    return is_floating(type.format);
  return operation.is_constant ||
         is_one_of(operation.name,
                   "operator([-+*&|^]|[=!<>]=|[<>]|&&|\\|\\|)|unary.|elementwise_.*|"
                   "__(float|double|u?int|longlong)_as_.*");
}

} // namespace

bool is_one_of(const std::string &name, const char *pattern) {
  static std::map<const char *, std::regex> compiled;
  return std::regex_match(name, compiled.try_emplace(pattern, pattern).first->second);
}

std::optional<Toolchain> Toolchain::for_vectors() const {
  if (compiler != "clang")
    return {};
  return Toolchain{compiler, version, sm, mode, true};
}

std::vector<Type> Toolchain::types() const {
  std::vector<Type> all;
  for (const char *name : {"f32",
                           "f64",
                           "f16",
                           "bf16",
                           "half2",
                           "bfloat162",
                           "float2",
                           "e4m3",
                           "e5m2",
                           "__nv_fp8x2_e4m3",
                           "__nv_fp8x2_e5m2",
                           "bool",
                           "i32",
                           "u32",
                           "i64",
                           "u64",
                           "long",
                           "i16",
                           "u16",
                           "i8",
                           "u8"})
    all.push_back(find_type(name));
  for (const Format format : all_formats) {
    if (compiler == "clang" && is_bit_precise(format))
      all.push_back({format});
  }
  // clang's flag flushes these too, which the model of the mode leaves out.
  if (compiler == "clang" && !mode.flushes)
    all.insert(all.end(), {{Format::clang_f16}, {Format::clang_bf16}});
  if (is_for_vectors)
    all.erase(std::remove_if(all.begin(), all.end(), std::not_fn(can_be_a_lane)), all.end());
  return all;
}

std::vector<std::string> Toolchain::spellings(const Operation &operation, Type type) const {
  const std::string &name = operation.name;
  const Format format = type.format;
  const bool clang = compiler == "clang";
  const auto only_if = [](bool exists, const std::string &spelling) {
    return std::vector<std::string>(exists ? 1 : 0, spelling);
  };
  // These need a header that would take longer to read than a batch takes to compile.
  if (contains(name, "::") || contains(name, "<T>") || contains(name, "tf32"))
    return {};
  if (is_for_vectors && !applies_to_vectors(operation, type))
    return {};
  if (version < 22 && is_one_of(name, "canonicalize.*|elementwise_(fmod|ldexp|(min|max).+)"))
    return {};
  if (name.rfind("operator", 0) == 0 || name.rfind("unary", 0) == 0)
    return only_if(has_operators(type), name);
  if (operation.is_constant) // NVRTC has no C library
    return only_if(compiler != "nvrtc" || is_one_of(name, "true|false|CUDART_[A-Z_]*"), name);
  if (operation.family == 'H')
    return only_if(type.lanes == 1 &&
                       (format == Format::f16 || sm >= 80 || !is_one_of(name, "__h(fma|cmadd).*")),
                   name);
  if (name.rfind("__", 0) == 0 || name.rfind("make_", 0) == 0 || name.rfind("cuC", 0) == 0)
    return {name};

  // The rest is <math.h>. A name without a suffix is for double, unless it has no sibling.
  const bool classifies = operation.result.format == Format::boolean;
  const bool is_overloaded = classifies || operation.family == 'T' || contains(name, "elementwise");
  if (format != Format::none && (!is_promoted(type) || (!is_overloaded && format != Format::f64)))
    return only_if(contains(name, "elementwise") && is_clangs_float(format), "__builtin_" + name);
  // A library that flushes steps from zero to the least normal value.
  if (name == "nextafterf" && mode.flushes)
    return {};
  if (name == "abs" && sign_bit(format) == 0)
    return {};
  if (clang && contains(name, "(frexp") && !contains(name, "f16"))
    return {name, replaced(name, "(", "(__builtin_")};
  const bool is_for_half = contains(name, "f16");
  const bool is_builtin_only =
      is_for_half ||
      is_one_of(name,
                "(roundeven|canonicalize)f?|elementwise.*|is(normal|less.*|greater.*|unordered)");
  const bool has_builtin = is_for_half
                               ? is_one_of(name, "(fma|fabs|copysign|fmod|ldexp|round|roundeven|"
                                                 "rint|ceil|floor|trunc|fmin|fmax|sqrt)f16")
                               : !is_one_of(name, "abs|min|max|fdividef?|.*_OF.*");
  std::vector<std::string> all = only_if(!is_builtin_only && name != "fdivide", name);
  if (clang && has_builtin)
    all.push_back("__builtin_" + name);
  return all;
}

bool has_cast(Type to, Type from) {
  if (to == from || to.lanes != from.lanes ||
      (is_clangs_float(to.format) && is_clangs_float(from.format)))
    return false;
  if (to.lanes > 1)
    return is_fp8(to.format) ? !is_fp8(from.format)
                             : is_fp8(from.format) && to.format != Format::bf16;
  const auto is_clangs = [](Format format) {
    return is_clangs_float(format) || is_bit_precise(format);
  };
  if (is_class(to) || is_class(from))
    return !is_clangs(to.format) && !is_clangs(from.format) &&
           !(is_fp8(to.format) && is_fp8(from.format));
  return true;
}

} // namespace hunt
