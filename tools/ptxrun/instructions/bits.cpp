// Logic, shifts and bit fields.

#include "machine/machine.h"

#include <algorithm>

namespace ptxrun {
namespace {

int bit_length(Bits x) { return x == 0 ? 0 : 64 - __builtin_clzll(x); }

Bits shift_left(Bits x, Bits count) { return count < 64 ? x << count : 0; }

Bits shift_right(const Type &type, Bits x, Bits count) {
  if (type.is_signed())
    return sign_extend(x, type.width) >> std::min<Bits>(count, 63);
  return count < 64 ? x >> count : 0;
}

template <bool Left, bool Clamps> void funnel_shift(Step &s) {
  const Bits both = s.b() << 32 | s.a();
  const Bits count = Clamps ? std::min<Bits>(s.c(), 32) : s.c() % 32;
  s.set(both >> (Left ? 32 - count : count));
}

/// The highest bit that differs from the sign.
template <bool AsShift> void find_bit(Step &s) {
  const Bits x = s.type().extend(s.a());
  const int length = bit_length(s.type().is_signed() && x >> 63 ? ~x : x);
  s.set(AsShift && length > 0 ? s.width() - length : length - 1);
}

void reverse(Step &s) {
  Bits reversed = 0;
  for (int bit = 0; bit < s.width(); ++bit)
    reversed = reversed << 1 | (s.a() >> bit & 1);
  s.set(reversed);
}

/// A field's position or length. PTX allows 0 to 255; beyond that, this is what sm_90 does.
Bits field_operand(const Step &s, int index) {
  return s.width() == 32 ? s.source(index) & 0xff : s.source(index);
}

void extract_field(Step &s) {
  const Bits position = field_operand(s, 1), length = field_operand(s, 2);
  const Bits field = shift_right(s.type(), s.a(), position) & low_bits(length);
  const bool extends = s.type().is_signed() && length > 0 && length < 64;
  s.set(extends ? sign_extend(field, static_cast<int>(length)) : field);
}

void insert_field(Step &s) {
  const Bits position = field_operand(s, 2);
  const Bits field = shift_left(low_bits(field_operand(s, 3)), position);
  s.set((s.b() & ~field) | (shift_left(s.a(), position) & field));
}

void permute(Step &s) {
  const Bits bytes = s.b() << 32 | s.a();
  Bits result = 0;
  for (int index = 0; index < 4; ++index) {
    const Bits selector = s.c() >> (4 * index);
    const Bits byte = bytes >> (8 * (selector & 7)) & 0xff;
    result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << (8 * index);
  }
  s.set(result);
}

void apply_truth_table(Step &s) {
  Bits result = 0;
  for (int row = 0; row < 8; ++row)
    if (s.source(3) >> row & 1)
      result |=
          (row & 4 ? s.a() : ~s.a()) & (row & 2 ? s.b() : ~s.b()) & (row & 1 ? s.c() : ~s.c());
  s.set(result);
}

} // namespace

Rows bit_rows() {
  return {
      {"and<bits> and.pred", "T=TT", [](Step &s) { s.set(s.a() & s.b()); }},
      {"or<bits> or.pred", "T=TT", [](Step &s) { s.set(s.a() | s.b()); }},
      {"xor<bits> xor.pred", "T=TT", [](Step &s) { s.set(s.a() ^ s.b()); }},
      {"not<bits> not.pred", "T=T", [](Step &s) { s.set(~s.a()); }},
      {"cnot<bits>", "T=T", [](Step &s) { s.set(s.a() == 0); }},
      {"lop3.b32", "T=TTTi", apply_truth_table},
      {"shl<bits>", "T=Tu", [](Step &s) { s.set(shift_left(s.a(), s.b())); }},
      {"shr<bits> shr<int>", "T=Tu", [](Step &s) { s.set(shift_right(s.type(), s.a(), s.b())); }},
      {"shf.l.wrap.b32", "T=TTu", funnel_shift<true, false>},
      {"shf.l.clamp.b32", "T=TTu", funnel_shift<true, true>},
      {"shf.r.wrap.b32", "T=TTu", funnel_shift<false, false>},
      {"shf.r.clamp.b32", "T=TTu", funnel_shift<false, true>},
      {"popc{.b32,.b64}", "u=T", [](Step &s) { s.set(__builtin_popcountll(s.a())); }},
      {"clz{.b32,.b64}", "u=T", [](Step &s) { s.set(s.width() - bit_length(s.a())); }},
      {"bfind<int32+>", "u=T", find_bit<false>},
      {"bfind.shiftamt<int32+>", "u=T", find_bit<true>},
      {"brev{.b32,.b64}", "T=T", reverse},
      {"bfe<int32+>", "T=Tuu", extract_field},
      {"bfi{.b32,.b64}", "T=TTuu", insert_field},
      {"prmt.b32", "T=TTT", permute},
  };
}

} // namespace ptxrun
