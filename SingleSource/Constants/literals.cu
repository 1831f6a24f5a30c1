// A floating literal is its value if the type holds that, and otherwise one of the two neighbours
// (C++17 [lex.fcon]). Which one is the compiler's choice, so it is recorded. A value between zero
// and the least subnormal is within the type's range like any other.
//
// Code generators write constants with %a or with all their digits, so these are long literals,
// ties, and the edges of the subnormal and the finite range.

#include <tiebreak/clang_types.h>
#include <tiebreak/test.h>

#if TIEBREAK_CLANG
#pragma clang diagnostic ignored "-Wliteral-range"
#else
#pragma nv_diag_suppress 1046 // "cannot be represented exactly"
#endif

// NVRTC rejects these, which tiny_literals.compile.cu shows.
#ifdef __CUDACC_RTC__
#define TINY_LITERALS 0
#else
#define TINY_LITERALS 1
#endif

using namespace tiebreak;

template <class T> struct Literal {
  T value;
  __device__ T operator()() const { return value; }
};

#define LITERAL_1(feature, type, text)                                                             \
  check(operation<type()>("[literal " #text "]", Literal<decltype(text)>{text}).as_constant())
#define LITERAL_0(feature, type, text)                                                             \
  check(operation<type()>("[literal " #text "]", Unbuilt{}, feature))
#define LITERAL_IF(feature, type, text) TIEBREAK_PASTE(LITERAL_, feature)(#feature, type, text)
#define LITERAL(text) LITERAL_1(, decltype(text), text)
#define TINY(type, text) LITERAL_IF(TINY_LITERALS, type, text)

// The pattern `below`, or the next one.
__device__ auto just_over(Bits below) { return either(bits(below), bits(below + 1)); }

__device__ TIEBREAK_OUTLINE void hexadecimal_float() {
  LITERAL(0x1p-149f) == tiniest;
  LITERAL(0x0.000002p-126f) == tiniest;
  LITERAL(0x1.8p-148f) == bits(3);
  LITERAL(0x1.16c2p-133f) == bits(0x116c2);
  LITERAL(0x1.fffffcp-127f) == below(min_normal);
  LITERAL(0x1p-126f) == min_normal;
  LITERAL(0x1.fffffep127f) == largest;
  LITERAL(0x.00000000000000000000000000000000000000001p164f) == 1;
  LITERAL(0X1'0000'0000'0000'0000P-64F) == 1;

  LITERAL(0x1.000001p0f) == just_over(0x3f800000);
  LITERAL(0x1.000003p0f) == just_over(0x3f800001);
  LITERAL(0x1.00000100000000000000000000000000000000001p0f) == just_over(0x3f800000);
  LITERAL(0x1.ffffffp0f) == just_over(0x3fffffff);

  // Subnormals with more digits than they hold: some fit in a normal's 24 bits, and some do not.
  LITERAL(0x1.fffffep-127f) == just_over(0x007fffff);
  LITERAL(0x1.000002p-127f) == just_over(0x00400000);
  LITERAL(0x1.000006p-127f) == just_over(0x00400001);
  LITERAL(0x1.234566p-127f) == just_over(0x0048d159);
  TINY(float, 0x1.16c262777579cp-133f) == just_over(0x116c2);
  TINY(float, 0x1.4p-148f) == just_over(2);
  TINY(float, 0x1.8p-149f) == just_over(1);
  TINY(float, 0x0.000003p-126f) == just_over(1);
  TINY(float, 0x1.8p-150f) == just_over(0);
  TINY(float, 0x1p-160f) == just_over(0);
}

__device__ TIEBREAK_OUTLINE void hexadecimal_double() {
  LITERAL(0x1p-1074) == tiniest;
  LITERAL(0x0.0000000000001p-1022) == tiniest;
  LITERAL(0x1.8p-1073) == bits(3);
  LITERAL(0x1.ffffffffffffep-1023) == below(min_normal);
  LITERAL(0x1.fffffffffffffp1023) == largest;

  LITERAL(0x1.00000000000008p0) == just_over(0x3ff0000000000000);
  LITERAL(0x1.00000000000018p0) == just_over(0x3ff0000000000001);
  LITERAL(0x1.00000000000008000000000000000000000001p0) == just_over(0x3ff0000000000000);

  LITERAL(0x1.fffffffffffffp-1023) == just_over(0x000fffffffffffff);
  LITERAL(0x1.0000000000001p-1023) == just_over(0x0008000000000000);
  TINY(double, 0x1.4p-1073) == just_over(2);
  TINY(double, 0x1.8p-1074) == just_over(1);
  TINY(double, 0x1p-1075) == just_over(0);
}

__device__ TIEBREAK_OUTLINE void decimal_float() {
  LITERAL(340282346638528859811704183484516925440.f) == largest;
  LITERAL(1.00000011920928955078125f) == above(1.0);
  LITERAL(0.0e999f) == 0.0;
  LITERAL(0.1f) == just_over(0x3dcccccc);
  LITERAL(16777217.f) == just_over(0x4b800000);
  LITERAL(3.4028234e38f) == just_over(0x7f7ffffe);
  LITERAL(1.17549429e-38f) == just_over(0x007fffff);
  LITERAL(1e-40f) == just_over(0x116c2);
  LITERAL(1.5e-45f) == just_over(1);
  LITERAL(7.1e-46f) == just_over(0);
  TINY(float, 7e-46f) == just_over(0);

  // Read as a double and then narrowed, these land on the other neighbour.
  LITERAL(1.00000005960464477539062500001f) == just_over(0x3f800000);
  LITERAL(7.038531e-26f) == just_over(0x15ae43fd);
}

__device__ TIEBREAK_OUTLINE void decimal_double() {
  LITERAL(1.0000000000000002220446049250313080847263336181640625) == above(1.0);
  LITERAL(1e22) == bits(0x4480f0cf064dd592);
  LITERAL(1e23) == just_over(0x44b52d02c7e14af6);
  LITERAL(9007199254740993.0) == just_over(0x4340000000000000);
  LITERAL(9007199254740993.00000000000000000000000000000000000001) == just_over(0x4340000000000000);
  LITERAL(1.7976931348623157e308) == just_over(0x7feffffffffffffe);
  LITERAL(2.2250738585072011e-308) == just_over(0x000fffffffffffff);
  LITERAL(2.2250738585072012e-308) == just_over(0x000fffffffffffff);
  LITERAL(5e-324) == just_over(1);
  LITERAL(2.4703282292062328e-324) == just_over(0);
  TINY(double, 2.4703282292062327e-324) == just_over(0);
}

__device__ TIEBREAK_OUTLINE void float16() {
  LITERAL_IF(TIEBREAK_CLANG, Float16, 65504.f16) == largest;
  LITERAL_IF(TIEBREAK_CLANG, Float16, 0x1p-24f16) == tiniest;
  LITERAL_IF(TIEBREAK_CLANG, Float16, 0x1.8p-24f16) == just_over(1);
  LITERAL_IF(TIEBREAK_CLANG, Float16, 1.00048828125000001f16) == just_over(0x3c00);
}

// The front end has conversions of its own, for constant expressions. They round to nearest-even
// (IEEE 754, 5.4, which is_iec559 claims); C++ alone allows either neighbour.
__device__ TIEBREAK_OUTLINE void converted() {
  check(CONSTANT(float, float(0x1.0000010000001p0))) == above(1.0);
  check(CONSTANT(float, float(0x1.000003p0))) == 0x1.000004p0;
  check(CONSTANT(float, float(0x1.fffffefffffffp127))) == largest;
  check(CONSTANT(float, float(0x1.fffffep-127))) == min_normal;
  check(CONSTANT(float, float(0x1.8p-149))) == bits(2);
  check(CONSTANT(float, float(0x1.0000000000001p-150))) == tiniest;
  check(CONSTANT(float, float(0x1000001000000001))) == above(0x1p60);
  check(CONSTANT(float, float(0x8000008000000001))) == above(0x1p63);
  check(CONSTANT(double, double(0x8000000000000401))) == above(0x1p63);
  check(CONSTANT(double, double(0x1p-149f))) == 0x1p-149;
  check(CONSTANT(int, int(-2147483648.5))) == lowest;
  check(CONSTANT(unsigned long long, (unsigned long long)0x1.fffffffffffffp63)) ==
      0xfffffffffffff800;
  check(CONSTANT(bool, bool(0x1p-149f))) == true;
}

__device__ void tiebreak::cases() {
  hexadecimal_float();
  hexadecimal_double();
  decimal_float();
  decimal_double();
  float16();
  converted();
}
