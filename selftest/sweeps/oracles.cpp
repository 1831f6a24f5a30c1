// Holds the sweeps' shortcuts to the model, and measures how hard their samples are. It prints
// lines of a name and a number, which test_sweep_oracles.py judges.

#include <tiebreak/sweep/oracles.h>
#include <tiebreak/sweep/samples.h>

#include <cstdio>
#include <initializer_list>

using namespace tiebreak;
using namespace tiebreak::sweep;

namespace {

constexpr Format f32 = Format::f32;

Bits runs = 0;
Bits runs_with_shortcut = 0;
Bits wrong_confirmed = 0;
Bits right_doubted = 0;

template <Format source, Format target, class Oracle>
void check_run(Oracle oracle, unsigned first) {
  using Shortcut = typename ShortcutOf<Oracle, target>::Type;
  const auto wanted = [&](unsigned x) { return wanted_by<source, target>(oracle, x, 0, 0); };
  const unsigned last = first + longest_run - 1;
  const Shortcut shortcut = Shortcut::over(rule_of<source, target>(oracle), first, last, wanted);
  ++runs;
  if (!shortcut.usable && !shortcut.undefined)
    return;
  ++runs_with_shortcut;
  for (unsigned x = first; x != last + 1; ++x) {
    const Value right = wanted(x);
    if (shortcut.undefined || right.format != target) {
      wrong_confirmed += shortcut.undefined == (right.format == Format::none) ? 0 : 1;
      continue;
    }
    right_doubted += shortcut.doubt(x, right.bits) != 0 ? 1 : 0;
    const Bits flipped = right.bits ^ bit(static_cast<int>(x % width(target)));
    for (const Bits wrong : {right.bits + 1, right.bits - 1, flipped})
      wrong_confirmed += shortcut.doubt(x, wrong) == 0 ? 1 : 0;
  }
}

// Both sides of each power of two, as a float and as an integer, and runs that hold a tie.
template <class Oracle, Format source, Format target> void check_modes(int modes = 5) {
  for (int mode = 0; mode < modes; ++mode) {
    constexpr Rounding roundings[] = {Rounding::ties_to_even, Rounding::toward_zero, Rounding::up,
                                      Rounding::down, Rounding::ties_away};
    Dice dice(mode);
    const bool floating = is_floating(source);
    for (unsigned binade = 0; binade < (floating ? 512 : 64); ++binade) {
      const int size = floating ? 23 : static_cast<int>(binade / 2);
      const auto start = static_cast<unsigned>(floating ? binade << 23 : bit(size));
      for (const Bits offset : {Bits{0}, low_bits(size), hard_pattern(size, dice)}) {
        const auto x = static_cast<unsigned>(start + offset);
        check_run<source, target>(Oracle{roundings[mode]},
                                  (!floating && binade % 2 == 1 ? 0 - x : x) & ~0xffU);
      }
    }
  }
}

template <Format source, Format... targets> void check_conversions() {
  (check_modes<Converted, source, targets>(), ...);
}

void check_shortcuts() {
  check_modes<Integral, f32, f32>();
  check_modes<SquareRoot, f32, f32>(4);
  check_modes<Reciprocal, f32, f32>(4);
  check_modes<Saturated, f32, Format::e4m3>(1);
  check_modes<Saturated, f32, Format::e5m2>(1);
  check_conversions<f32, Format::f64, Format::f16, Format::bf16, Format::e4m3, Format::e5m2,
                    Format::i32, Format::u32, Format::i64, Format::u64>();
  check_conversions<Format::i32, f32, Format::f64, Format::f16, Format::bf16>();
  check_conversions<Format::u32, f32, Format::f64, Format::f16, Format::bf16>();
  std::printf("runs %llu\nruns_with_shortcut %llu\nwrong_confirmed %llu\nright_doubted %llu\n",
              runs, runs_with_shortcut, wrong_confirmed, right_doubted);
}

// Prints the share of the samples for which `holds` is true.
template <Format format, int arity, class Property> void measure(const char *name, Property holds) {
  constexpr unsigned count = 1U << 16;
  unsigned found = 0;
  for (unsigned i = 0; i < count; ++i) {
    const Operands x = Hard<format, arity>::at(i * 16411 % Hard<format, arity>::size);
    found += holds(Value{format, x.a}, Value{format, x.b}, Value{format, x.c}) ? 1 : 0;
  }
  std::printf("%s_%s %g\n", name_of(format), name, static_cast<double>(found) / count);
}

template <class Function> bool is_tie(Function rounded) {
  return rounded(Rounding::ties_to_even).bits != rounded(Rounding::ties_away).bits;
}

template <class Function> bool is_exact(Function rounded) {
  const Value up = rounded(Rounding::up);
  return is_finite(up) && !is_zero(up) && up.bits == rounded(Rounding::down).bits;
}

bool lost_half_its_digits(Value sum, Value term) {
  return is_finite(sum) && field_of(sum) + fraction_bits(sum.format) / 2 < field_of(term);
}

#define PROPERTY(...)                                                                              \
  []([[maybe_unused]] Value a, [[maybe_unused]] Value b, [[maybe_unused]] Value c) {               \
    return __VA_ARGS__;                                                                            \
  }
#define ROUNDED(function, ...) [&](Rounding way) { return model::function(__VA_ARGS__, way); }

template <Format format> void measure_samples() {
  measure<format, 2>("sum_ties", PROPERTY(is_tie(ROUNDED(add, a, b))));
  measure<format, 2>("sum_cancels", PROPERTY(lost_half_its_digits(model::add(a, b), a)));
  measure<format, 2>("product_ties", PROPERTY(is_tie(ROUNDED(multiply, a, b))));
  measure<format, 2>("product_subnormal", PROPERTY(is_subnormal(model::multiply(a, b))));
  measure<format, 2>("product_overflows",
                     PROPERTY(is_finite(a) && is_finite(b) && is_infinite(model::multiply(a, b))));
  measure<format, 2>("quotient_exact", PROPERTY(is_exact(ROUNDED(divide, a, b))));
  measure<format, 2>("quotient_subnormal", PROPERTY(is_subnormal(model::divide(a, b))));
  measure<format, 2>("operand_infinite", PROPERTY(is_infinite(a)));
  measure<format, 2>("operand_zero", PROPERTY(is_zero(b)));
  measure<format, 3>("fma_ties", PROPERTY(is_tie(ROUNDED(fused_multiply_add, a, b, c))));
  measure<format, 3>("fma_cancels",
                     PROPERTY(lost_half_its_digits(model::fused_multiply_add(a, b, c), c)));
  measure<format, 1>("root_exact", PROPERTY(is_exact(ROUNDED(square_root, a))));
  measure<format, 1>("integral_ties", PROPERTY(is_tie(ROUNDED(round_to_integral, a))));
  measure<format, 1>("half_ties", PROPERTY(is_tie(ROUNDED(convert, a, Format::f16))));
}

} // namespace

int main() {
  check_shortcuts();
  measure_samples<f32>();
  measure_samples<Format::f64>();
  measure<Format::i64, 1>("float_ties", PROPERTY(is_tie(ROUNDED(convert, a, f32))));
}
