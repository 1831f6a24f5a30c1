// Ties C++ types to formats, and moves values between the two without any arithmetic.
#pragma once

#include "format.h"

#if TIEBREAK_HOST_LIBRARY
#include <cstring>
#endif

namespace tiebreak {

inline constexpr int max_lanes = 4;

// Specialise Type, deriving from Holds, to use another type in a signature. A type with several
// lanes holds them side by side, the first in the lowest bits.
template <class T> struct Type;

template <Format element, int count = 1> struct Holds {
  static constexpr Format format = element;
  static constexpr int lanes = count;
};

template <class T> inline constexpr Format format_of = Type<T>::format;

template <> struct Type<double> : Holds<Format::f64> {};
template <> struct Type<float> : Holds<Format::f32> {};
template <> struct Type<bool> : Holds<Format::boolean> {};
template <> struct Type<signed char> : Holds<Format::i8> {};
template <> struct Type<unsigned char> : Holds<Format::u8> {};
template <> struct Type<short> : Holds<Format::i16> {};
template <> struct Type<unsigned short> : Holds<Format::u16> {};
template <> struct Type<int> : Holds<Format::i32> {};
template <> struct Type<unsigned> : Holds<Format::u32> {};
template <> struct Type<long> : Holds<Format::c_long> {};
template <> struct Type<unsigned long> : Holds<Format::c_ulong> {};
template <> struct Type<long long> : Holds<Format::i64> {};
template <> struct Type<unsigned long long> : Holds<Format::u64> {};

#ifdef __CUDACC__
template <> struct Type<float2> : Holds<Format::f32, 2> {};
template <> struct Type<float4> : Holds<Format::f32, 4> {};
template <> struct Type<double2> : Holds<Format::f64, 2> {};
#endif

// Stands in, within the signature of an OP_IF or EXPR_IF, for a type that this toolchain lacks.
template <Format element, int count = 1> struct Absent {};
template <Format element, int count> struct Type<Absent<element, count>> : Holds<element, count> {};

template <class T> inline constexpr bool is_absent = false;
template <Format element, int count> inline constexpr bool is_absent<Absent<element, count>> = true;

// One bit pattern for each lane.
template <class T> struct LaneBits {
  Bits lane[Type<T>::lanes];
};

template <class T> inline constexpr int lane_stride = 8 * sizeof(T) / Type<T>::lanes;

// Scalars take no loop, which nvcc would copy into every case and only then unroll.
template <class T> TIEBREAK_FUNCTION T from_bits(LaneBits<T> bits) {
  if constexpr (Type<T>::lanes == 1 && !is_floating(format_of<T>)) {
    return static_cast<T>(bits.lane[0]);
  } else if constexpr (Type<T>::lanes == 1 && sizeof(T) <= sizeof(Bits)) {
    T value;
    memcpy(static_cast<void *>(&value), bits.lane, sizeof value);
    return value;
  } else {
    Bits words[(sizeof(T) + 7) / 8] = {};
    for (int i = 0; i < Type<T>::lanes; ++i)
      words[i * lane_stride<T> / 64] |= bits.lane[i] << (i * lane_stride<T> % 64);
    T value;
    memcpy(static_cast<void *>(&value), words, sizeof value);
    return value;
  }
}

template <class T> TIEBREAK_FUNCTION LaneBits<T> to_bits(T value) {
  constexpr Bits mask = low_bits(width(format_of<T>));
  LaneBits<T> bits;
  if constexpr (Type<T>::lanes == 1 && !is_floating(format_of<T>)) {
    bits.lane[0] = static_cast<Bits>(value) & mask;
  } else if constexpr (Type<T>::lanes == 1 && sizeof(T) <= sizeof(Bits)) {
    Bits word = 0;
    memcpy(&word, static_cast<const void *>(&value), sizeof value);
    bits.lane[0] = word & mask;
  } else {
    Bits words[(sizeof(T) + 7) / 8] = {};
    memcpy(words, static_cast<const void *>(&value), sizeof value);
    for (int i = 0; i < Type<T>::lanes; ++i)
      bits.lane[i] = words[i * lane_stride<T> / 64] >> (i * lane_stride<T> % 64) & mask;
  }
  return bits;
}

} // namespace tiebreak
