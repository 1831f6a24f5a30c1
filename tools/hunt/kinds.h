// The kinds of operation that a sketch can ask for.
#pragma once

#include "lib/words.h"
#include "signatures.h"

// These short names would clash with those of other files in a unity build.
namespace hunt::idioms {

using Test = bool(const Signature &);

template <Test *...tests> bool passes(const Signature &signature) {
  return (tests(signature) && ...);
}

template <size_t count> bool takes(const Signature &s) { return s.operands.size() == count; }
inline bool takes_several(const Signature &s) { return s.operands.size() > 1; }

template <Format... formats> bool is_on(const Signature &s) {
  const auto is_one = [](Type type) {
    return type.lanes == 1 && ((type.format == formats) || ...);
  };
  return is_one(s.result) && std::all_of(s.operands.begin(), s.operands.end(), is_one);
}
inline constexpr Test *is_on_float = is_on<Format::f32, Format::boolean>;
inline constexpr Test *is_on_reals = is_on<Format::f32, Format::f64, Format::boolean>;
inline constexpr Test *is_on_common_types =
    is_on<Format::f32, Format::f64, Format::f16, Format::bf16, Format::clang_f16,
          Format::clang_bf16, Format::i32, Format::i64, Format::boolean>;

inline bool is_on_halves(const Signature &s) {
  return s.operands[0].lanes == 2 && width(s.operands[0].format) == 16;
}
inline bool is_from_float(const Signature &s) { return s.operands[0] == Type{Format::f32}; }
inline bool takes_floating(const Signature &s) { return is_floating(s.operands[0].format); }
inline bool gives_floating(const Signature &s) { return is_floating(s.result.format); }
inline bool is_floating_work(const Signature &s) { return takes_floating(s) || gives_floating(s); }

// C's operators, its commonest functions and casts, and their twins for half and bf16.
inline bool is_everyday(const Signature &s) {
  return is_floating_work(s) && is_on_common_types(s) &&
         is_one_of(s.blank.name, "operator([-+*/<>]|[<>=!]=)|unary-|static_cast<.*>|__saturatef|"
                                 "__h(min|max|abs)|isnan|isinf|signbit|"
                                 "(fabs|fmin|fmax|copysign|sqrt|floor|ceil|trunc|rint|round)f?");
}

// An optimiser first puts the constant of any other on the right.
inline bool is_ordered(const Signature &s) {
  return is_one_of(s.blank.name, "operator[-/]|copysignf?");
}
inline bool is_arithmetic(const Signature &s) { return is_one_of(s.blank.name, "operator[-+*/]"); }
inline bool is_sum(const Signature &s) { return is_one_of(s.blank.name, "operator[-+]"); }
inline bool is_difference(const Signature &s) { return s.blank.name == "operator-"; }
inline bool is_bound(const Signature &s) { return is_one_of(s.blank.name, ".*(min|max).*"); }
inline bool is_scaling(const Signature &s) { return is_one_of(s.blank.name, ".*(ldexp|scalb).*"); }
inline bool is_word(const Signature &s) { return is_one_of(s.blank.name, "__double2(lo|hi)int"); }
inline bool has_rounding(const Signature &s) { return is_one_of(s.blank.name, ".*_r[nzud]"); }
inline bool rounds(const Signature &s) {
  return gives_floating(s) &&
         (is_arithmetic(s) || is_one_of(s.blank.name, ".*(add|sub|mul|div|fdim).*"));
}
inline bool is_test(const Signature &s) { return s.result.format == Format::boolean; }
inline bool is_less(const Signature &s) { return s.blank.name == "operator<"; }
inline bool is_equality(const Signature &s) { return is_one_of(s.blank.name, "operator[=!]="); }
inline bool is_cast(const Signature &s) { return contains(s.blank.name, "static_cast<"); }
inline bool is_bit_cast(const Signature &s) { return has_effect(s.blank, bit_cast); }
inline bool is_from_odd_integer(const Signature &s) { return is_bit_precise(s.operands[0].format); }
inline bool is_sign(const Signature &s) {
  return is_one_of(s.blank.name, "unary-|fabsf?|__habs|.*elementwise_abs");
}
inline bool is_select(const Signature &s) { return s.blank.kind == Expression::conditional; }
inline bool is_lane(const Signature &s) { return s.blank.kind == Expression::lane; }
inline bool is_beside(const Signature &s) { return s.blank.name == "beside"; }
inline bool is_remainder(const Signature &s) {
  return is_one_of(s.blank.name, ".*(fmod|remainder).*");
}
inline bool is_pack(const Signature &s) {
  return is_one_of(s.blank.name, "__halves2.*|make_float2");
}
inline bool is_builtin(const Signature &s) {
  return contains(s.blank.name, "__builtin_") && !contains(s.blank.name, "elementwise");
}

} // namespace hunt::idioms
