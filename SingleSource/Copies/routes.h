// Ways for a value to travel. None is arithmetic, so each leaves every bit as it was: IEEE
// 754-2019, 5.5.1 says so of a copy, and C++17 [basic.types] of copying an object's bytes.
//
// A compiler that moves a value with a floating-point instruction, or holds a constant in a wider
// type, quiets a signalling NaN, loses a payload, flushes a subnormal or turns -0 into +0.
#pragma once

#include <tiebreak/test.h>

namespace tiebreak {

static __device__ volatile int nought;

// A number that no compiler knows, so that the journey has to be made. ptxas would see through a
// volatile local variable.
__device__ inline int unknown(int number) { return number + nought; }

template <class T> __device__ T another() { return detail::in_every_lane<T>(unknown(5)); }

template <class T> __device__ T selected(T a) {
  const T b = another<T>();
  return stored(unknown(1) != 0 ? a : b);
}

// This looks like a product with the condition.
template <class T> __device__ T selected_over_zero(T a) {
  return stored(unknown(0) != 0 ? detail::in_every_lane<T>(0) : a);
}

// The other arm reads volatile memory, so this stays a branch.
template <class T> __device__ T past_a_branch(T a) {
  if (unknown(0) != 0)
    a = another<T>();
  return stored(a);
}

template <class T> __device__ T swapped_in_a_loop(T a) {
  T b = another<T>();
#pragma unroll 1
  for (int swaps = unknown(3); swaps > 0; --swaps) {
    const T held = a;
    a = b;
    b = held;
  }
  return stored(b);
}

// Older releases of clang crash on a constant __bf16 there, as bf16_argument.compile.cu shows.
template <class T> __device__ T as_argument(T a) {
#if TIEBREAK_CLANG && __clang_major__ < 21
  if constexpr (format_of<T> == Format::clang_bf16)
    return stored(a);
#endif
  return a;
}

template <class T> __device__ TIEBREAK_OUTLINE T callee(int first, T a, T b) {
  return first != 0 ? a : b;
}

template <class T> __device__ T passed_and_returned(T a) {
  return stored(callee(unknown(0), another<T>(), as_argument(a)));
}

// A call through a pointer has to follow the ABI.
template <class T> __device__ T passed_by_the_abi(T a) {
  T (*const volatile pointer)(int, T, T) = callee<T>;
  return stored(pointer(1, as_argument(a), another<T>()));
}

// It has padding, and an odd number of values for a vector load.
template <class T> struct Parcel {
  char tag;
  T values[3];
};

template <class T> __device__ TIEBREAK_OUTLINE Parcel<T> rotated(Parcel<T> parcel) {
  return {parcel.tag, {parcel.values[2], parcel.values[0], parcel.values[1]}};
}

template <class T> __device__ T in_a_struct(T a) {
  const T b = another<T>();
  return stored(rotated(rotated(Parcel<T>{1, {b, as_argument(a), b}})).values[0]);
}

// The compiler cannot tell that the two indices are equal.
template <class T> __device__ T through(T *memory, T a) {
  memory[unknown(1)] = a;
  return stored(memory[unknown(1)]);
}

template <class T> __device__ T through_local_memory(T a) {
  T local[4] = {};
  return through(local, a);
}

template <class T> __device__ T through_shared_memory(T a) {
  __shared__ T shared[2];
  return through(shared, a);
}

template <class T> __device__ T global_memory[2];

template <class T> __device__ T through_global_memory(T a) { return through(global_memory<T>, a); }

// Negative, with the lowest bit of its payload set. It signals, in a format that has such NaNs.
// Where there is no NaN, every bit is set instead.
TIEBREAK_FUNCTION constexpr Bits marked_nan(Format format) {
  if (!has(format, layout::has_nan))
    return low_bits(width(format));
  return sign_bit(format) | (largest_bits(format) + 1) | 1;
}

template <class T> TIEBREAK_FUNCTION constexpr Bits repeated(Bits pattern) {
  return pattern * (~Bits{0} / low_bits(lane_stride<T>));
}

template <class T>
__constant__ Bits constant_memory[] = {repeated<T>(marked_nan(format_of<T>)),
                                       repeated<T>(sign_bit(format_of<T>) | 1),
                                       repeated<T>(sign_bit(format_of<T>))};

// A kernel cannot write there, so this finds the operand among the constants, and loads that.
template <class T> __device__ T from_constant_memory(T a) {
  int found = 0;
  for (const Bits lane : to_bits(a).lane) {
    for (int i = 0; i < 3; ++i)
      found = repeated<T>(lane) == constant_memory<T>[i] ? i : found;
  }
  T value;
  memcpy(static_cast<void *>(&value), &constant_memory<T>[unknown(found)], sizeof value);
  return stored(value);
}

// The cases run in one thread. Threads/exchanges.cu has shuffles between lanes.
template <class T> __device__ T shuffled_to_itself(T a) { return stored(__shfl_sync(1, a, 0)); }

template <class T, class Op> __device__ TIEBREAK_INLINE void keeps_bits(Op op, CallerLine at = {}) {
  const char *feature = width(format_of<T>) > 8 ? "TIEBREAK_CLANG" : "TIEBREAK_CUDA_12_8";
  const auto route = only_if<!is_absent<T>>(op.keeping_subnormals(), feature);
  constexpr Bits nan = marked_nan(format_of<T>);
  constexpr Bits negative_zero = sign_bit(format_of<T>);
  constexpr Bits subnormal = negative_zero | 1;
  check(route, bits(nan)) == WantedAt(same_bits(bits(nan)), at);
  check(route, bits(subnormal)) == WantedAt(same_bits(bits(subnormal)), at);
  check(route, bits(negative_zero)) == WantedAt(same_bits(bits(negative_zero)), at);
}

template <class T> __device__ TIEBREAK_OUTLINE void every_route() {
  keeps_bits<T>(OP(T(T), selected));
  keeps_bits<T>(OP(T(T), selected_over_zero));
  keeps_bits<T>(OP(T(T), past_a_branch));
  keeps_bits<T>(OP(T(T), swapped_in_a_loop));
  keeps_bits<T>(OP(T(T), passed_and_returned));
  keeps_bits<T>(OP(T(T), passed_by_the_abi));
  keeps_bits<T>(OP(T(T), in_a_struct));
  keeps_bits<T>(OP(T(T), through_local_memory));
  keeps_bits<T>(OP(T(T), through_shared_memory));
  keeps_bits<T>(OP(T(T), through_global_memory));
  keeps_bits<T>(OP(T(T), from_constant_memory));
}

} // namespace tiebreak
