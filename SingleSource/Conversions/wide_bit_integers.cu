// A _BitInt of over 64 bits converts as any integer does (C23 6.3.1.4, with the rounding of
// Annex F). No instruction does that, so clang has code of its own, which must mind the width.
// On this target it takes no width above 128.

#include <tiebreak/clang_types.h>
#include <tiebreak/test.h>

using namespace tiebreak;

// The cases hold 64 bits, and say how many more the integer has below them. Its lowest bit is set,
// which makes every tie a value just past one.
template <int more, class T> __device__ TIEBREAK_INLINE T from_top(long long top) {
  using Wide = _BitInt(64 + more);
  return static_cast<T>(static_cast<Wide>(top) * (Wide{1} << more) + 1);
}

template <class T> __device__ TIEBREAK_INLINE T from_wide(long long top, int more) {
  return more == 1 ? from_top<1, T>(top) : from_top<36, T>(top);
}

template <class T> __device__ TIEBREAK_INLINE long long top_of_wide(T x, int more) {
  return more == 1 ? static_cast<long long>(static_cast<_BitInt(65)>(x) >> 1)
                   : static_cast<long long>(static_cast<_BitInt(100)>(x) >> 36);
}

template <int more> using Unsigned = unsigned _BitInt(64 + more);

template <class T> __device__ TIEBREAK_INLINE T from_unsigned(unsigned long long top, int more) {
  return more == 1 ? static_cast<T>(Unsigned<1>{top} << 1 | 1)
                   : static_cast<T>(Unsigned<64>{top} << 64 | 1);
}

template <class T> __device__ TIEBREAK_INLINE unsigned long long top_of_unsigned(T x, int more) {
  return more == 1 ? static_cast<unsigned long long>(static_cast<Unsigned<1>>(x) >> 1)
                   : static_cast<unsigned long long>(static_cast<Unsigned<64>>(x) >> 64);
}

template <class T> __device__ TIEBREAK_OUTLINE void signed_both_ways() {
  const auto from_65 = EXPR(T(long long), from_wide<T>(a, 1)).template of<T>();
  check(from_65, 0) == 1;
  check(from_65, -1) == -1;
  check(from_65, 50) == 101;
  const auto to_65 = EXPR(long long(T), top_of_wide(a, 1));
  check(to_65, -0.5) == 0;
  check(to_65, -2.5) == -1;
  check(to_65, 0x1.8p15) == 0x6000;

  if constexpr (max_exponent(format_of<T>) > 100) {
    constexpr long long tie = (1LL << 62) + (1LL << (61 - fraction_bits(format_of<T>)));
    check(from_65, tie) == above(0x1p63);
    check(from_65, -tie) == -0x1p63;
    check(from_65, lowest) == -0x1p64;
    check(to_65, 0x1p63) == 1LL << 62;
    check(to_65, -0x1p64) == lowest;

    const auto from_100 = EXPR(T(long long), from_wide<T>(a, 36)).template of<T>();
    check(from_100, tie) == above(0x1p98);
    check(from_100, largest) == 0x1p99;
    const auto to_100 = EXPR(long long(T), top_of_wide(a, 36));
    check(to_100, -1) == -1;
    check(to_100, 0x1.8p98) == 3LL << 61;
    check(to_100, -0x1p99) == lowest;
  } else {
    check(from_65, 32759) == largest;
    check(from_65, lowest) == -inf;
  }
}

template <class T> __device__ TIEBREAK_OUTLINE void unsigned_both_ways() {
  using Top = unsigned long long;
  constexpr Top top_bit = 1ULL << 63;
  const auto from_65 = EXPR(T(Top), from_unsigned<T>(a, 1)).template of<T>();
  const auto from_128 = EXPR(T(Top), from_unsigned<T>(a, 64)).template of<T>();
  const auto to_65 = EXPR(Top(T), top_of_unsigned(a, 1));
  const auto to_128 = EXPR(Top(T), top_of_unsigned(a, 64));
  check(from_65, 0) == 1;
  check(from_65, 50) == 101;
  check(to_65, 0x1.8p15) == 0x6000;

  // Only the integral part has to be in range, so a negative fraction is defined.
  check(to_65, below(-1.0)) == 0;
  check(to_128, below(-1.0)) == 0;

  if constexpr (max_exponent(format_of<T>) > 100) {
    // The top bit is no sign.
    check(from_65, top_bit) == 0x1p64;
    check(to_65, 0x1p64) == top_bit;
    check(to_128, 0x1p127) == top_bit;

    // The lowest bit breaks a tie that would go down, and does not make one out of less.
    constexpr Top ulp = top_bit >> fraction_bits(format_of<T>);
    check(from_65, top_bit + ulp / 2) == above(0x1p64);
    check(from_65, top_bit + ulp / 2 - 1) == 0x1p64;
    check(from_128, top_bit + ulp / 2) == above(0x1p127);

    // The largest integer rounds up to a power of two, which for 128 bits only a double holds.
    check(from_65, largest) == 0x1p65;
    check(to_65, below(0x1p65)) == 0 - ulp;
    if constexpr (same_type<T, double>) {
      check(from_128, largest) == 0x1p128;
      check(to_128, below(0x1p128)) == 0 - ulp;
    } else {
      check(from_128, largest) == inf;
      check(to_128, largest) == 0 - ulp;
    }
  } else {
    // 2049 is a tie, and 65519 the last integer that does not overflow.
    check(from_65, 1024) == 2048;
    check(from_65, 32759) == largest;
    check(from_65, 32760) == inf;
    check(from_65, top_bit) == inf;
    check(from_128, largest) == inf;
    check(to_65, largest) == 32752;
  }
}

template <class... T> __device__ void both_ways() {
  (signed_both_ways<T>(), ...);
  (unsigned_both_ways<T>(), ...);
}

__device__ void tiebreak::cases() { both_ways<float, double, Float16, BFloat16>(); }
