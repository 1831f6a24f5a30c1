// Code that mixes formats rounds where it says so (C++17 [conv.double], [expr]). Optimisers move an
// operation to its operands' format, or merge a conversion into a load. The two
// 16-bit formats are a trap there: half has more digits, and bf16 more range.

#include <tiebreak/clang_types.h>
#include <tiebreak/test.h>
#include <tiebreak/two_results.h>

// A known issue, which widened_load.compile.cu watches.
#if TIEBREAK_CLANG && __clang_major__ >= 22
#define LOADS_EIGHT_AS_DOUBLES 1
#else
#define LOADS_EIGHT_AS_DOUBLES 0
#endif

using namespace tiebreak;

// Half holds these constants, and must not become the operation's type (llvm-project#82493).
__device__ TIEBREAK_OUTLINE void narrowed_arithmetic() {
  using Half = Float16;
  using Brain = BFloat16;
  check(EXPR_IF(TIEBREAK_CLANG, Brain(Brain), __bf16(__builtin_fmodf(float(a), 6.0f))), 8) == 2;
  check(EXPR_IF(TIEBREAK_CLANG, Brain(Brain), __bf16(float(a) + 257.0f)), 1) == 258;
  check(EXPR_IF(TIEBREAK_CLANG, Brain(Brain), __bf16(float(a) * 2.0f)), 0x1p100) == 0x1p101;

  // A remainder is exact in its operands' format, and must still be converted from it.
  check(EXPR_IF(TIEBREAK_CLANG, Brain(Half, Half), __bf16(__builtin_fmodf(float(a), float(b)))), 7,
        4) == 3;
  check(EXPR_IF(TIEBREAK_CLANG, Half(Brain, Brain), _Float16(__builtin_fmodf(float(a), float(b)))),
        7, 4) == 3;

  // An operand with fewer digits than the result need not fit it.
  check(EXPR_IF(TIEBREAK_CLANG, Half(Brain, Brain), _Float16(float(a) * float(b))), 0x1p20,
        0x1p-10) == 0x1p10;
  check(EXPR_IF(TIEBREAK_CLANG, Half(Brain, Brain), _Float16(float(a) - float(b))), 0x1p20,
        0x1p20) == 0.0;
  check(EXPR_IF(TIEBREAK_CLANG, Half(Brain, Half), _Float16(float(a) / float(b))), 0x1p20,
        0x1p10) == 0x1p10;
  check(EXPR_IF(TIEBREAK_CLANG, Brain(Half, Half), __bf16(float(a) - float(b))), 257, 256) == 1;
  check(EXPR_IF(TIEBREAK_CLANG, Brain(Half, Half), __bf16(float(a) * float(b))), 0x1p15, 0x1p15) ==
      0x1p30;

  // Nor need a constant with few digits.
  check(EXPR(float(float), float(double(a) * 0x1p130)), 0x1p-10) == 0x1p120;
  check(EXPR(float(float), float(double(a) / 0x1p-160)), 0x1p-100) == 0x1p60;
  check(EXPR(float(float, double), float(double(a) + b)), 1, 0x1.000001p-24) == above(1.0);
  check(EXPR(float(float), float(fmin(double(a), 0.1))), 0.1f) == 0.1f;
}

// A code generator drops the conversion of the sign, and is left with two types
// (llvm-project#108066).
__device__ TIEBREAK_OUTLINE void signs_of_another_format() {
  check(EXPR(float(float, double), copysign(a, float(stored(b)))), 2, -0x1p-1000) == -2;
  check(EXPR(double(double, float), copysign(a, double(stored(b)))), 2, -0.0) == -2;
  check(EXPR_IF(TIEBREAK_CLANG, float(Float16), __builtin_copysignf(0.5f, float(stored(a)))), -3) ==
      -0.5;
  check(EXPR_IF(TIEBREAK_CLANG, float(BFloat16), __builtin_copysignf(0.5f, float(stored(a)))),
        -3) == -0.5;
  check(EXPR_IF(TIEBREAK_CLANG, Float16(Float16, double),
                _Float16(__builtin_copysignf16(a, _Float16(stored(b))))),
        2, -0x1p-1000) == -2;
}

#if TIEBREAK_CLANG
template <class T> using Eight = T __attribute__((ext_vector_type(8)));

// Out of line, so that the load and the store stay.
template <class R, class T> __device__ TIEBREAK_OUTLINE void convert(Eight<R> *to, Eight<T> *from) {
  *to = __builtin_convertvector(*from, Eight<R>);
}

// Converts eight values in memory, all zero but one, and gives that one.
template <class R, class T> __device__ R one_of_eight(T x, int lane) {
  Eight<T> from = {};
  from[lane] = x;
  Eight<R> to;
  convert<R, T>(&to, &from);
  // clang 19 loads `to[lane]` from the wrong state space.
  R lanes[8];
  memcpy(lanes, &to, sizeof lanes);
  return lanes[lane];
}
#endif

// PTX's loads and stores convert integers, but never a floating number (llvm-project#72672). And
// its packed conversions take the high lane first (llvm-project#116417).
template <class R, class T> __device__ TIEBREAK_OUTLINE void converted_in_memory() {
  constexpr bool compiles = LOADS_EIGHT_AS_DOUBLES || !same_type<R, double>;
  const auto converted = only_if<compiles>(
      EXPR_IF(TIEBREAK_CLANG, R(T, int), one_of_eight<R>(a, b)), "LOADS_EIGHT_AS_DOUBLES");
  check_opaque(converted, 1.5, 0) == 1.5;
  check_opaque(converted, -3, 7) == -3;
}

// The second significand is the first, but its exponent is not (llvm-project#138819).
__device__ TIEBREAK_OUTLINE void split_twice() {
  check(EXPR_IF(TIEBREAK_CLANG, int(float),
                EXPONENT_OF(__builtin_frexpf)(SIGNIFICAND_OF(__builtin_frexpf)(a))),
        40) == 0;
  check(EXPR_IF(TIEBREAK_CLANG, int(double),
                EXPONENT_OF(__builtin_frexp)(SIGNIFICAND_OF(__builtin_frexp)(a))),
        40) == 0;
}

__device__ void tiebreak::cases() {
  narrowed_arithmetic();
  signs_of_another_format();
  converted_in_memory<float, Float16>();
  converted_in_memory<float, BFloat16>();
  converted_in_memory<double, float>();
  converted_in_memory<Float16, float>();
  converted_in_memory<BFloat16, float>();
  split_twice();
}
