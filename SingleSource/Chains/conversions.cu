// A conversion of a conversion is both of them, in turn. The two can be merged only where the
// first is exact, and even then the merged one must read the first one's type.

#include <tiebreak/clang_types.h>
#include <tiebreak/half.h>
#include <tiebreak/test.h>

using namespace tiebreak;

using i33 = Int33; // as the output names it

// The two 16-bit formats share a register class, and little else.
template <class R> __device__ TIEBREAK_OUTLINE void through_the_other_half() {
  check(EXPR(R(__half), R(__nv_bfloat16(a))), 3) == 3;
  check(EXPR(R(__nv_bfloat16), R(__half(a))), 3) == 3;
}

// A condition that comes from memory, and not from a comparison that the compiler can see.
__device__ TIEBREAK_INLINE bool loaded(bool condition) {
  const volatile bool kept = condition;
  return kept;
}

// An integer that is known to be -1 or 0 fits in one signed bit.
template <class R> __device__ TIEBREAK_OUTLINE void through_one_bit() {
  check(EXPR_IF(TIEBREAK_CLANG, R(bool), R(i33(loaded(a) ? R(-1) : R(0)))), true) == -1;
}

// With flush-to-zero, clang cannot compare __bf16: see Arithmetic/bf16_comparison.compile.cu.
#if TIEBREAK_CLANG && !defined(TIEBREAK_MODE_FTZ)
#define COMPARES_BF16 1
#else
#define COMPARES_BF16 0
#endif

// An optimiser may compare before narrowing, with the point halfway between two narrow values.
// bf16 reaches as far as float does, so the sum of two such values may overflow.
__device__ TIEBREAK_OUTLINE void compared_after_narrowing() {
  const auto is_below = EXPR_IF(COMPARES_BF16, bool(float), __bf16(a) < __bf16(0x1.8p127f));
  check(is_below, 0x1.7ep127) == true;
  check(is_below, 0x1.cp127) == false;
  const auto is_below_one = EXPR(bool(double), float(a) < 1.0f);
  check(is_below_one, below(1 - 0x1p-25)) == true;
  check(is_below_one, 1 - 0x1p-25) == false;
}

// A converted integer is neither NaN nor infinite, and yet it may be zero.
template <class T> __device__ TIEBREAK_OUTLINE void zero_over_an_integer() {
  const auto scaled = EXPR(T(T, int), stored(a) * (T(0) / T(b)))
                          .waived_if(mode::finite_only, "fast-math assumes that there is no NaN");
  check(scaled, 1, 0) == qnan;
}

// Flush-to-zero may flush a float that is chosen, but no double.
__device__ TIEBREAK_OUTLINE void chosen_after_widening() {
  check(EXPR(double(float), a <= 0x1p-149f ? 0x1p-149 : double(a)), 0) == 0x1p-149;
}

#if TIEBREAK_CLANG
template <class T> using Two = T __attribute__((ext_vector_type(2)));

// As in taking the offset out of quantised numbers. Only the high lane of the difference is used.
__device__ TIEBREAK_OUTLINE Two<float> high_lane_centred(Two<short> pair) {
  Two<float> centred = __builtin_convertvector(pair - short{128}, Two<float>);
  centred.x = 0;
  return centred;
}

__device__ float centred_in_high_lane(short a) {
  const Two<float> centred = high_lane_centred(Two<short>{a, a});
  return centred.x + centred.y;
}
#endif

__device__ void tiebreak::cases() {
  through_the_other_half<short>();
  through_the_other_half<int>();
  through_the_other_half<unsigned long long>();
  through_the_other_half<float>();

  through_one_bit<Float16>();
  through_one_bit<BFloat16>();
  compared_after_narrowing();

  zero_over_an_integer<float>();
  zero_over_an_integer<double>();
  chosen_after_widening();
  check_opaque(OP_IF(TIEBREAK_CLANG, float(short), centred_in_high_lane), 131) == 3;
}
