// Moving values between registers and memory, and atomics.

#include "instructions/floating.h"

#include <cstring>

namespace ptxrun {
namespace {

// Copies of a fixed size compile to one move.
template <class T> Bits read_as(const Byte *bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

Bits read(const Byte *bytes, int size) {
  return size == 8   ? read_as<std::uint64_t>(bytes)
         : size == 4 ? read_as<std::uint32_t>(bytes)
         : size == 2 ? read_as<std::uint16_t>(bytes)
                     : *bytes;
}

void write(Byte *bytes, int size, Bits value) {
  if (size == 8)
    std::memcpy(bytes, &value, 8);
  else if (size == 4)
    std::memcpy(bytes, &value, 4);
  else if (size == 2)
    std::memcpy(bytes, &value, 2);
  else
    *bytes = value;
}

Byte *accessed(const Step &s, Use use) {
  return s.machine.memory.access(s.form().space, s.address(),
                                 Bits{s.instruction->parts} * s.type().bytes(), use);
}

// Flattened, so that the checks for the other uses fold away: these two are the commonest handlers.
[[gnu::flatten]] void load(Step &s) {
  const int size = s.type().bytes();
  const Byte *bytes = accessed(s, Use::Load);
  for (int index = 0; index < s.instruction->parts; ++index, bytes += size)
    s.set(s.type().extend(read(bytes, size)), index);
}

[[gnu::flatten]] void store(Step &s) {
  const int size = s.type().bytes();
  Byte *bytes = accessed(s, Use::Store);
  for (int index = 0; index < s.instruction->parts; ++index, bytes += size)
    write(bytes, size, s.source(index));
}

void move(Step &s) {
  s.instruction->results[0]->product = s.instruction->sources[0]->product;
  s.set(s.a());
}

void pack(Step &s) {
  Bits whole = 0;
  for (int index = 0; index < s.instruction->parts; ++index)
    whole |= s.source(index) << (index * s.width() / s.instruction->parts);
  s.set(whole);
}

void unpack(Step &s) {
  const Bits whole = s.a();
  for (int index = 0; index < s.instruction->parts; ++index)
    s.set(whole >> (index * s.width() / s.instruction->parts), index);
}

template <Bits (*Update)(const Step &, Bits)> void atomic(Step &s) {
  Byte *bytes = accessed(s, Use::Atomic);
  const Bits old = read(bytes, s.type().bytes());
  write(bytes, s.type().bytes(), Update(s, old));
  if (s.instruction->results[0])
    s.set(old);
}

bool is_less(const Type &type, Bits a, Bits b) {
  return type.is_signed() ? sign_extend(a, type.width) < sign_extend(b, type.width) : a < b;
}

Bits add(const Step &s, Bits old) { return old + s.a(); }
Bits bit_and(const Step &s, Bits old) { return old & s.a(); }
Bits bit_or(const Step &s, Bits old) { return old | s.a(); }
Bits bit_xor(const Step &s, Bits old) { return old ^ s.a(); }
Bits minimum(const Step &s, Bits old) { return is_less(s.type(), old, s.a()) ? old : s.a(); }
Bits maximum(const Step &s, Bits old) { return is_less(s.type(), old, s.a()) ? s.a() : old; }
Bits increment(const Step &s, Bits old) { return old >= s.a() ? 0 : old + 1; }
Bits decrement(const Step &s, Bits old) { return old == 0 || old > s.a() ? s.a() : old - 1; }
Bits exchange(const Step &s, Bits /*old*/) { return s.a(); }
Bits compare_and_swap(const Step &s, Bits old) { return old == s.a() ? s.b() : old; }

bool is_global(const Step &s) {
  const Memory &memory = s.machine.memory;
  return memory.is_in(Space::Global, s.address() + memory.generic_base(s.form().space));
}

/// The adder in global memory flushes f32 subnormals, and passes an f64 NaN on untouched.
Bits atomic_sum(const Step &s, Bits old, Bits addend) {
  if (is_global(s) && s.type().format == &binary64)
    for (const Bits input : {addend, old})
      if (binary64.is_nan(input))
        return input;
  Form form;
  form.type = &s.type();
  form.ftz = is_global(s) && s.type().format == &binary32;
  return map_lanes(form, [](const Lane &x) { return rounded(x, mpfr_add, x.a, x.b); }, addend, old);
}

Bits add_float(const Step &s, Bits old) { return atomic_sum(s, old, s.a()); }

void add_vector(Step &s) {
  const int size = s.type().bytes();
  Byte *bytes = accessed(s, Use::Atomic);
  if (!is_global(s))
    fault("a vector atomic outside global memory");
  // A result's register may also be a later element's addend.
  Bits old[4];
  for (int index = 0; index < s.instruction->parts; ++index, bytes += size) {
    old[index] = read(bytes, size);
    write(bytes, size, atomic_sum(s, old[index], s.source(index)));
  }
  for (int index = 0; s.instruction->results[0] && index < s.instruction->parts; ++index)
    s.set(old[index], index);
}

} // namespace

Rows memory_rows() {
// red is atom without a result.
#define ATOMIC(forms, update)                                                                      \
  {"atom<atomic>" forms, "T=MT", atomic<update>}, { "red<atomic>" forms, "MT", atomic<update> }
  return {
      {"mov<int> mov<bits> mov{.f32,.f64,.pred}", "T=T", move},
      {"mov<bits>", "T=H", pack},
      {"mov<bits>", "H=T", unpack},
      {"ld{,.global,.const,.local,.param,.shared}<memory> ldu{,.global}<memory>", "V=M", load},
      {"st{,.global,.local,.param,.shared}<memory>", "MV", store},
      {"ld{,.global}.v8{.b32,.s32,.u32,.f32}", "V=M", load, Evidence::Unconfirmed},
      {"st{,.global}.v8{.b32,.s32,.u32,.f32}", "MV", store, Evidence::Unconfirmed},
      {"cvta{.global,.const,.local,.param,.shared}.u64", "T=T",
       [](Step &s) { s.set(s.a() + s.machine.memory.generic_base(s.form().space)); }},
      {"cvta.to{.global,.const,.local,.param,.shared}.u64", "T=T",
       [](Step &s) { s.set(s.a() - s.machine.memory.generic_base(s.form().space)); }},
      {"isspacep{.global,.local,.shared}", "p=A",
       [](Step &s) { s.set(s.machine.memory.is_in(s.form().space, s.a())); }},
      {"fence membar", "", [](Step &) {}},
      ATOMIC(".add{.u32,.s32,.u64}", add),
      ATOMIC(".add{.f32,.f64,.noftz.f16,.noftz.f16x2,.noftz.bf16,.noftz.bf16x2}", add_float),
      {"atom{,.global}.add{.v2,.v4}.f32", "V=MV", add_vector},
      {"red{,.global}.add{.v2,.v4}.f32", "MV", add_vector},
      ATOMIC(".and{.b32,.b64}", bit_and),
      ATOMIC(".or{.b32,.b64}", bit_or),
      ATOMIC(".xor{.b32,.b64}", bit_xor),
      ATOMIC(".min<int32+>", minimum),
      ATOMIC(".max<int32+>", maximum),
      ATOMIC(".inc.u32", increment),
      ATOMIC(".dec.u32", decrement),
      {"atom<atomic>.exch{.b32,.b64}", "T=MT", atomic<exchange>},
      {"atom<atomic>.cas<bits>", "T=MTT", atomic<compare_and_swap>},
  };
}

} // namespace ptxrun
