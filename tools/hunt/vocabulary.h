// The holes that the families are written with. Those that share a letter never meet in a sketch.
#pragma once

#include "kinds.h"
#include "sketch.h"
#include "values.h"

namespace hunt::idioms {

template <Test *...tests> Hole operation(char name) { return {name, passes<tests...>}; }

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
  const Hole unit3 = each_of<unit_values>('I');
  const Hole common = each_of<common_values>('k'), common2 = each_of<common_values>('K');
  const Hole plain = each_of<plain_values>('p');
  const Hole literal = {'l', nullptr, plain.listed, nullptr, 1, true};
  const Hole below_one = each_of<values_below_one>('w');
  const Hole below_normal = each_of<values_below_normal>('n');
  const Hole above_one = each_of<values_above_one>('v'), tying = each_of<tying_values>('V');
  const Hole least = each_of<least_values>('z');
  const Hole familiar = each_of<familiar_values>('m');
  const Hole edge = each_of<edge_values>('e');
  const Hole hard = {'h', nullptr, hard_values};
  const Hole exponent = {'X', nullptr, exponent_values};
  const Hole some = {'s', nullptr, nullptr, [](Format format, Random &random) {
                       return sampled_value(format, random, {});
                     }};
  const Hole tiny = drawn<Size::tiny>('t'), tiny2 = drawn<Size::tiny>('T');
  const Hole middling = drawn<Size::middling>('d'), middling2 = drawn<Size::middling>('D');
  const Hole huge = drawn<Size::huge>('H');

  const Hole any = operation<>('0'), any2 = operation<>('1');
  const Hole unary = operation<takes<1>, is_floating_work>('2');
  const Hole binary = operation<takes<2>, is_floating_work>('2');
  const Hole ternary = operation<takes<3>, takes_floating>('2');
  const Hole several = operation<takes_several, is_floating_work>('2');
  const Hole inexact = operation<takes<2>, rounds>('2');
  const Hole scaling = operation<is_scaling>('2');
  const Hole bound = operation<is_bound, takes<2>, takes_floating>('2');
  const Hole other = operation<takes_several, takes_floating, gives_floating>('1');
  const Hole remainder = operation<is_remainder>('2');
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
  const Hole beside = operation<is_beside>('B'), any_sign = operation<is_sign>('|');
  const Hole pack = operation<is_pack>('{');
  const Hole lane = operation<is_lane>('x'), lane2 = operation<is_lane>('y');
};

} // namespace hunt::idioms
