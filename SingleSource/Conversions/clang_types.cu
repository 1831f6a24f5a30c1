// Casts of clang's _Float16, __bf16 and _BitInt, which follow the rules of the standard types
// (Clang Language Extensions; C23 6.3.1.4 and 6.3.1.5, with the rounding of Annex F). They are the
// compiler's own, so unlike CUDA's half and bf16 they are folded, and the code generator picks
// their instructions.
//
// clang allows no cast between _Float16 and __bf16.

#define TIEBREAK_PARALLEL_GRIDS
#include <tiebreak/clang_types.h>
#include <tiebreak/conversion.h>
#include <tiebreak/four_wide.h>
#include <tiebreak/test.h>

// With flush-to-zero, clang compares __bf16 by an instruction that ptxas rejects.
#if TIEBREAK_CLANG && !defined(TIEBREAK_MODE_FTZ)
#define BF16_COMPARISONS 1
#else
#define BF16_COMPARISONS 0
#endif

using namespace tiebreak;

template <class T, class... Others> __device__ TIEBREAK_OUTLINE void both_ways() {
  casts_from<T, Others...>();
  casts_to<T, Others...>();
}

template <class T> __device__ void with_bit_integers() {
  both_ways<T, Int7, UInt7, Int33, UInt33>();
}

template <class T> __device__ void with_every_type() {
  both_ways<T, double, float, signed char, unsigned char, short, unsigned short, int, unsigned,
            long long, unsigned long long>();
  casts_to<T, bool>();
  with_bit_integers<T>();

  // Neighbours could share an instruction. clang 22 packs none here, but does in Idioms/widths.cu.
  converts(four_wide(cast<T, float>()));
  converts(four_wide(cast<T, double>()));
  converts(four_wide(cast<float, T>()));
}

// Two narrowing casts round twice. LLVM merges them on purpose when both have its `contract` flag,
// as they do by default (llvm-project#154768), so only a mode without contraction forbids that.
template <class R> __device__ void chains() {
  constexpr double tie = 1 + 0.5 / (1 << fraction_bits(format_of<R>));
  check(EXPR_IF(TIEBREAK_CLANG, R(double), R(float(a))), above(tie)) ==
      either(1.0, above(1.0)).but_if(mode::no_fma, 1.0);
  check(EXPR_IF(TIEBREAK_CLANG, R(float), R(double(a))), above(tie)) == above(1.0);
}

__device__ void tiebreak::cases() {
  with_every_type<Float16>();
  with_every_type<BFloat16>();
  casts_from<Float16, bool>();
  converts(EXPR_IF(BF16_COMPARISONS, bool(BFloat16), bool(a)));
  with_bit_integers<float>();
  with_bit_integers<double>();
  chains<Float16>();
  chains<BFloat16>();
  check(EXPR_IF(TIEBREAK_CLANG, BFloat16(int), __bf16(float(a))), 0x1010001) == 0x1p24;
  check(EXPR_IF(TIEBREAK_CLANG, Float16(BFloat16), _Float16(float(a))), 0x1.8p-24) == 0x1p-23;
  check(EXPR_IF(TIEBREAK_CLANG, BFloat16(Float16), __bf16(float(a))), 0x1.03p0) == 0x1.04p0;
}
