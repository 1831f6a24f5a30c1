#include "idioms.h"

#include "vocabulary.h"

namespace hunt {
namespace {

struct Families : idioms::Vocabulary {
  std::vector<Idiom> table() const;
};

std::vector<Idiom> Families::table() const {
  const Hole half_negated = pack(lane(a), sign(lane2(a)));
  return {
      {"one operation", 10, {any(), any(a, a), ternary(a, b, a)}},
      {"two operations", 160, {any(any2())}},
      {"two builtins", 20, {builtin(builtin2())}},

      {"a literal in an everyday operation", 20, {f(literal), op(literal, literal)}},
      {"a plain constant, folded", 40, {unary(plain), binary(plain, plain)}},
      {"a hard constant, folded", 60, {unary(hard)}},
      {"a subnormal and a unit, folded", 25, {real_op(least, unit), real_op(unit, least)}},
      {"two constants, folded", 160, {binary(plain, some), binary(some, plain)}},
      {"a tie, folded", 25, {inexact(above_one, tying)}},
      {"ordinary constants, folded", 60, {inexact(middling, middling2)}},
      {"a result at the end of the range, folded",
       300,
       {binary(tiny, middling), binary(tiny, tiny2), binary(huge, middling)}},
      {"a fused result at the end of the range, folded",
       40,
       {ternary(middling, tiny, tiny2), ternary(middling, huge, huge)}},

      {"a fused result beside a tie, folded", 60, {ternary(below_one, below_normal, least)}},

      {"a plain constant beside an operand", 50, {several(plain)}},
      {"a familiar constant beside an operand", 120, {several(familiar)}},
      {"an exponent at the end of the range", 8, {scaling(a, exponent)}},
      {"an edge in an everyday operation", 300, {op(a, edge), ordered(edge, a)}},
      {"an edge in any operation", 4000, {any(edge)}},

      {"a chain", 20, {f(g(a)), f(op()), op(f(a)), op(op2())}},
      {"any operation on what was rounded", 20, {unary(arithmetic(a, b))}},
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
       25,
       {compare(cast(a), plain), arithmetic(plain, real_op(a, b))}},
      {"a chain with one constant twice",
       60,
       {arithmetic(arithmetic2(a, familiar), familiar), arithmetic(arithmetic2(a, plain), plain)}},
      {"a fused operation with a unit, and a sum", 20, {sum(ternary(unit), c)}},
      {"a chain with two units", 30, {real_op(real_op2(a, unit), unit2)}},
      {"the same operation twice, with constants", 40, {real_op(real_op(a, plain), unit)}},
      {"a chain with two constants",
       800,
       {op(op2(a, common), common2), ordered(common2, op(a, common)),
        op(ordered(common, a), common2)}},
      {"three operations",
       30,
       {op(f(a), f(b)), cast(arithmetic(cast2(a), cast2(b))), f(cast(compare(a, b))),
        arithmetic(arithmetic2(unit, cast(a)), b), sign(f(sign(a)))}},
      {"a conversion of any operation on a sign", 20, {cast(unary(sign(a)))}},
      {"a result's bits, converted", 20, {any_cast(as_integer(f(a))), any_cast(as_integer(sum()))}},
      {"the sign of a bounded sign", 20, {sign(bound(sign(a), unit))}},
      {"a truth read as a number's bits", 4, {any_cast(as_floating(any_cast2(less())))}},

      {"twins that are no common subexpression",
       80,
       {difference(rounded_unary(a), rounded_unary2(a)),
        difference(rounded_binary(a, b), rounded_binary2(a, b)),
        difference(binary(a, b), binary(b, a)), difference(f(a), g(a))}},
      {"a bound of what shares its operands", 50, {bound(other(a, b), bound(a, b))}},
      {"a remainder between conversions", 20, {cast(remainder(cast2(a), cast2(b)))}},
      {"one word of a double", 15, {word(real_op(real_op2(a, sign(a)), b))}},

      {"a select of what was compared",
       30,
       {choose(compare(a, b), a, b), choose(compare(a, b), b, a),
        choose(compare(a, common), a, unit), choose(compare(a, common), unit, a),
        choose(compare(a, plain), a, plain), choose(compare(a, plain), plain, a),
        choose(compare(a, unit), sign(a), a), choose(compare(a, unit), a, sign(a))}},
      // The call makes a branch, in which an optimiser may take one equal value for the other.
      {"a select of what is equal to a constant",
       25,
       {choose(equality(a, least), a, f(b)), choose(equality(a, least), f(b), a),
        choose(equality(a, unit), a, f(b)), choose(equality(a, unit), f(b), a)}},
      {"a select of a conversion",
       50,
       {choose(compare(a, plain), plain, cast(a)), choose(compare(a, plain), cast(a), plain)}},
      {"a select of a sum that was compared",
       25,
       {choose(compare(sum(a, unit), unit2), sum(a, unit), unit2)}},
      {"a select by comparisons that agree",
       25,
       {choose(choose(compare(a, unit), compare(a, unit2), compare(unit, unit3)), b,
               compare(a, unit))}},
      {"an operation behind a guard", 40, {choose(c, unit, unary(a))}},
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
      {"a sign among constant lanes", 25, {any_sign(beside(a, unit))}, true},
      {"any operation among constant lanes", 200, {any(beside(a, unit))}, true},
  };
}

} // namespace

std::vector<Idiom> all_idioms() { return Families().table(); }

} // namespace hunt
