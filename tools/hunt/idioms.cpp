#include "idioms.h"

#include "lib/words.h"
#include "values.h"

namespace hunt {
// Its short names would clash with those of other files in a unity build.
namespace idioms {
namespace {

using Test = bool(const Signature &);

template <Test *...tests> bool passes(const Signature &signature) {
  return (tests(signature) && ...);
}
template <Test *...tests> Hole operation(char name) { return {name, passes<tests...>}; }

template <size_t count> bool takes(const Signature &s) { return s.operands.size() == count; }
bool takes_several(const Signature &s) { return s.operands.size() > 1; }

template <Format... formats> bool is_on(const Signature &s) {
  const auto is_one = [](Type type) {
    return type.lanes == 1 && ((type.format == formats) || ...);
  };
  return is_one(s.result) && std::all_of(s.operands.begin(), s.operands.end(), is_one);
}
constexpr Test *is_on_float = is_on<Format::f32, Format::boolean>;
constexpr Test *is_on_reals = is_on<Format::f32, Format::f64, Format::boolean>;
constexpr Test *is_on_common_types =
    is_on<Format::f32, Format::f64, Format::f16, Format::bf16, Format::clang_f16,
          Format::clang_bf16, Format::i32, Format::i64, Format::boolean>;

bool is_on_halves(const Signature &s) {
  return s.operands[0].lanes == 2 && width(s.operands[0].format) == 16;
}
bool is_from_float(const Signature &s) { return s.operands[0] == Type{Format::f32}; }
bool takes_floating(const Signature &s) { return is_floating(s.operands[0].format); }
bool gives_floating(const Signature &s) { return is_floating(s.result.format); }
bool is_floating_work(const Signature &s) { return takes_floating(s) || gives_floating(s); }

// C's operators, its commonest functions and casts, and their twins for half and bf16.
bool is_everyday(const Signature &s) {
  return is_floating_work(s) && is_on_common_types(s) &&
         is_one_of(s.blank.name, "operator([-+*/<>]|[<>=!]=)|unary-|static_cast<.*>|__saturatef|"
                                 "__h(min|max|abs)|isnan|isinf|signbit|"
                                 "(fabs|fmin|fmax|copysign|sqrt|floor|ceil|trunc|rint|round)f?");
}

// An optimiser first puts the constant of any other on the right.
bool is_ordered(const Signature &s) { return is_one_of(s.blank.name, "operator[-/]|copysignf?"); }
bool is_arithmetic(const Signature &s) { return is_one_of(s.blank.name, "operator[-+*/]"); }
bool is_sum(const Signature &s) { return is_one_of(s.blank.name, "operator[-+]"); }
bool is_difference(const Signature &s) { return s.blank.name == "operator-"; }
bool is_bound(const Signature &s) { return is_one_of(s.blank.name, ".*(min|max).*"); }
bool is_scaling(const Signature &s) { return is_one_of(s.blank.name, ".*(ldexp|scalb).*"); }
bool is_word(const Signature &s) { return is_one_of(s.blank.name, "__double2(lo|hi)int"); }
bool has_rounding(const Signature &s) { return is_one_of(s.blank.name, ".*_r[nzud]"); }
bool is_test(const Signature &s) { return s.result.format == Format::boolean; }
bool is_less(const Signature &s) { return s.blank.name == "operator<"; }
bool is_equality(const Signature &s) { return is_one_of(s.blank.name, "operator[=!]="); }
bool is_cast(const Signature &s) { return contains(s.blank.name, "static_cast<"); }
bool is_bit_cast(const Signature &s) { return contains(s.blank.name, "_as_"); }
bool is_from_odd_integer(const Signature &s) { return is_bit_precise(s.operands[0].format); }
bool is_sign(const Signature &s) { return is_one_of(s.blank.name, "unary-|fabsf?|__habs"); }
bool is_select(const Signature &s) { return s.blank.kind == Expression::conditional; }
bool is_lane(const Signature &s) { return s.blank.kind == Expression::lane; }
bool is_pack(const Signature &s) { return is_one_of(s.blank.name, "__halves2.*|make_float2"); }
bool is_builtin(const Signature &s) {
  return contains(s.blank.name, "__builtin_") && !contains(s.blank.name, "elementwise");
}

template <const std::vector<Value> &list(Format)> Hole each_of(char name) {
  return {name, nullptr, [](Format format, Format) -> auto & { return list(format); }};
}

template <Size size> Hole drawn(char name) {
  constexpr size_t draws = 3;
  return {name, nullptr, nullptr,
          [](Format format, Random &random) { return irregular_value(format, size, random); },
          draws};
}

struct Vocabulary {
  const Hole a = {'a'}, b = {'b'}, c = {'c'};

  const Hole unit = each_of<unit_values>('u'), unit2 = each_of<unit_values>('U');
  const Hole common = each_of<common_values>('k'), common2 = each_of<common_values>('K');
  const Hole plain = each_of<plain_values>('p');
  const Hole literal = {'l', nullptr, plain.listed, nullptr, 1, true};
  const Hole below_one = each_of<values_below_one>('w');
  const Hole below_normal = each_of<values_below_normal>('n');
  const Hole least = each_of<least_values>('z');
  const Hole familiar = each_of<familiar_values>('m');
  const Hole edge = each_of<edge_values>('e');
  const Hole hard = {'h', nullptr, hard_values};
  const Hole exponent = {'X', nullptr, exponent_values};
  const Hole some = {'s', nullptr, nullptr, [](Format format, Random &random) {
                       return sampled_value(format, random, {});
                     }};
  const Hole tiny = drawn<Size::tiny>('t'), tiny2 = drawn<Size::tiny>('T');
  const Hole middling = drawn<Size::middling>('d'), huge = drawn<Size::huge>('H');

  const Hole any = operation<>('0'), any2 = operation<>('1');
  const Hole unary = operation<takes<1>, is_floating_work>('2');
  const Hole binary = operation<takes<2>, is_floating_work>('2');
  const Hole ternary = operation<takes<3>, takes_floating>('2');
  const Hole several = operation<takes_several, is_floating_work>('2');
  const Hole scaling = operation<is_scaling>('2');
  const Hole bound = operation<is_bound, takes<2>, takes_floating>('2');
  const Hole word = operation<is_word>('2');
  const Hole difference = operation<is_difference>('5');
  const Hole rounded_unary = operation<has_rounding, takes<1>>('6');
  const Hole rounded_unary2 = operation<has_rounding, takes<1>>('7');
  const Hole rounded_binary = operation<has_rounding, takes<2>>('6');
  const Hole rounded_binary2 = operation<has_rounding, takes<2>>('7');
  const Hole any_cast = operation<is_cast>('8'), any_cast2 = operation<is_cast>('9');
  const Hole as_integer = operation<is_bit_cast, takes_floating>('~');
  const Hole as_floating = operation<is_bit_cast, gives_floating>('~');
  const Hole builtin = operation<is_builtin>('3'), builtin2 = operation<is_builtin>('4');

  // Everyday operations.
  const Hole f = operation<is_everyday, takes<1>>('f'), g = operation<is_everyday, takes<1>>('g');
  const Hole op = operation<is_everyday, takes<2>>('o'),
             op2 = operation<is_everyday, takes<2>>('O');
  const Hole real_op = operation<is_everyday, takes<2>, is_on_reals>('r');
  const Hole real_op2 = operation<is_everyday, takes<2>, is_on_reals>('R');
  const Hole ordered = operation<is_everyday, is_ordered>('-');
  const Hole sum = operation<is_everyday, is_sum>('+');
  const Hole arithmetic = operation<is_everyday, is_arithmetic>('+');
  const Hole arithmetic2 = operation<is_everyday, is_arithmetic>('*');
  const Hole cast = operation<is_everyday, is_cast>('('),
             cast2 = operation<is_everyday, is_cast>(')');
  const Hole from_odd = operation<is_from_odd_integer, is_cast, is_floating_work>('[');
  const Hole to_odd = operation<is_cast, is_from_float>(']');
  const Hole sign = operation<is_everyday, is_sign>('|');
  const Hole compare = operation<is_everyday, takes<2>, is_test>('=');
  const Hole equality = operation<is_everyday, is_equality>('=');
  const Hole less = operation<is_less, is_on_float>('<');
  const Hole choose = operation<is_select, is_on_common_types>('?');

  const Hole packed = operation<is_on_halves, takes_several>('P');
  const Hole pack = operation<is_pack>('{');
  const Hole lane = operation<is_lane>('x'), lane2 = operation<is_lane>('y');

  std::vector<Idiom> table() const;
};

std::vector<Idiom> Vocabulary::table() const {
  const Hole half_negated = pack(lane(a), sign(lane2(a)));
  return {
      {"one operation", 10, {any(), any(a, a), ternary(a, b, a)}},
      {"two operations", 160, {any(any2())}},
      {"two builtins", 30, {builtin(builtin2())}},

      {"a literal in an everyday operation", 20, {f(literal), op(literal, literal)}},
      {"a plain constant, folded", 40, {unary(plain), binary(plain, plain)}},
      {"a hard constant, folded", 80, {unary(hard)}},
      {"two constants, folded", 160, {binary(plain, some), binary(some, plain)}},
      {"a result at the end of the range, folded",
       300,
       {binary(tiny, middling), binary(tiny, tiny2), binary(huge, middling)}},
      {"a fused result at the end of the range, folded",
       40,
       {ternary(middling, tiny, tiny2), ternary(middling, huge, huge)}},

      {"a fused result beside a tie, folded", 60, {ternary(below_one, below_normal, least)}},

      {"a plain constant beside an operand", 50, {several(plain)}},
      {"a familiar constant beside an operand", 120, {several(familiar)}},
      {"an exponent at the end of the range", 30, {scaling(a, exponent)}},
      {"an edge in an everyday operation", 300, {op(a, edge), ordered(edge, a)}},
      {"an edge in any operation", 4000, {any(edge)}},

      {"a chain", 20, {f(g(a)), f(op()), op(f(a)), op(op2())}},
      {"a chain with an operand twice",
       40,
       {op(f(a), a), ordered(a, f(a)), f(op(a, a)), op(op2(a, b), a), op(op2(a, b), b),
        ordered(a, op2(a, b)), ordered(b, op2(a, b)), op(op2(a, b), op2(b, a)),
        several(sign(a), sign(a)), several(ordered(a, a), ordered(a, a))}},
      {"a chain with a constant",
       100,
       {f(op(a, common)), f(ordered(common, a)), op(f(a), common), ordered(common, f(a)),
        op(op2(a, common), b), op(op2(a, common), a), op(ordered(common, a), b),
        op(op2(a, b), common), ordered(common, op2(a, b))}},
      {"a chain with a plain constant",
       50,
       {compare(cast(a), plain), arithmetic(plain, real_op(a, b))}},
      {"a chain with one constant twice",
       60,
       {arithmetic(arithmetic2(a, familiar), familiar), arithmetic(arithmetic2(a, plain), plain)}},
      {"a fused operation with a unit, and a sum", 40, {sum(ternary(unit), c)}},
      {"a chain with two units", 30, {real_op(real_op2(a, unit), unit2)}},
      {"the same operation twice, with constants", 40, {real_op(real_op(a, plain), unit)}},
      {"a chain with two constants",
       800,
       {op(op2(a, common), common2), ordered(common2, op(a, common)),
        op(ordered(common, a), common2)}},
      {"three operations",
       50,
       {op(f(a), f(b)), cast(arithmetic(cast2(a), cast2(b))), f(cast(compare(a, b))),
        arithmetic(arithmetic2(unit, cast(a)), b), sign(f(sign(a)))}},
      {"a conversion of any operation on a sign", 60, {cast(unary(sign(a)))}},
      {"a result's bits, converted", 20, {any_cast(as_integer(f(a))), any_cast(as_integer(sum()))}},
      {"the sign of a bounded sign", 20, {sign(bound(sign(a), unit))}},
      {"a truth read as a number's bits", 4, {any_cast(as_floating(any_cast2(less())))}},

      {"twins that are no common subexpression",
       80,
       {difference(rounded_unary(a), rounded_unary2(a)),
        difference(rounded_binary(a, b), rounded_binary2(a, b)),
        difference(binary(a, b), binary(b, a)), difference(f(a), g(a))}},
      {"one word of a double", 15, {word(real_op(real_op2(a, sign(a)), b))}},

      {"a select of what was compared",
       30,
       {choose(compare(a, b), a, b), choose(compare(a, b), b, a),
        choose(compare(a, common), a, unit), choose(compare(a, common), unit, a),
        choose(compare(a, plain), a, plain), choose(compare(a, plain), plain, a),
        choose(compare(a, unit), sign(a), a), choose(compare(a, unit), a, sign(a))}},
      // The call makes a branch, in which an optimiser may take one equal value for the other.
      {"a select of what is equal to a constant",
       60,
       {choose(equality(a, least), a, f(b)), choose(equality(a, least), f(b), a),
        choose(equality(a, unit), a, f(b)), choose(equality(a, unit), f(b), a)}},
      {"a select of a conversion",
       50,
       {choose(compare(a, plain), plain, cast(a)), choose(compare(a, plain), cast(a), plain)}},
      {"an operation behind a guard", 60, {choose(c, unit, unary(a))}},
      {"a select of constants",
       50,
       {choose(less(), common, common2), f(choose(less(), common, unit)),
        cast(cast2(choose(less(), unit, unit2))), op(choose(less(), c, unit))}},

      {"a trip through an integer of odd width",
       20,
       {from_odd(to_odd(a)), from_odd(to_odd(choose(c, unit, unit2)))}},
      {"lanes that differ",
       60,
       {packed(half_negated), packed(half_negated, half_negated), packed(pack(a, unit)),
        packed(pack(unit, a)), packed(pack(unit, unit2)), unary(pack(a, common)),
        unary(pack(common, a))}},
  };
}

} // namespace
} // namespace idioms

std::vector<Idiom> all_idioms() { return idioms::Vocabulary().table(); }

} // namespace hunt
