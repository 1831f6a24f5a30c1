// A call on source literals meets the front end's own folder, which the other tests' literal path
// does not: their operands become constants only after inlining. The rules are those of C17 7.12
// and Annex F. The operands are too large for an integer, or round to a zero, or are no numbers.

#include <math_constants.h>
#include <tiebreak/test.h>

using namespace tiebreak;

__device__ TIEBREAK_OUTLINE void whole_numbers() {
  check(EXPR(double(), ceil(1e19))) == 1e19;
  check(EXPR(double(), ceil(-0x1p1000))) == -0x1p1000;
  check(EXPR(double(), ceil(-0.5))) == -0.0;
  check(EXPR(double(), ceil(1.5))) == 2;
  check(EXPR(float(), ceilf(0x1p100f))) == 0x1p100;
  check(EXPR(float(), ceilf(-0.5f))) == -0.0;
  check(EXPR(double(), floor(1e19))) == 1e19;
  check(EXPR(double(), floor(-0x1p-1074))) == -1;
  check(EXPR(float(), floorf(-0x1p100f))) == -0x1p100;
  check(EXPR(double(), trunc(-1e19))) == -1e19;
  check(EXPR(float(), truncf(-0.5f))) == -0.0;
  check(EXPR(double(), round(1e19))) == 1e19;
  check(EXPR(double(), round(0x1.fffffffffffffp-2))) == 0;
  check(EXPR(float(), roundf(-2.5f))) == -3;
  check(EXPR(double(), rint(1e19))) == 1e19;
  check(EXPR(float(), rintf(-0.5f))) == -0.0;
  check(EXPR(double(), nearbyint(2.5))) == 2;
  check(EXPR(long long(), llrint(-2.5))) == -2;
  check(EXPR(long long(), llround(0x1.0000000000001p52))) == 0x10000000000001;
  check(EXPR(unsigned long long(), (unsigned long long)1e19)) == 10000000000000000000ULL;
  check(EXPR(float(), float(0x4000004000000001))) == above(0x1p62);
}

__device__ TIEBREAK_OUTLINE void exact_functions() {
  check(EXPR(double(), fabs(-0.0))) == 0.0;
  check(EXPR(double(), sqrt(-0.0))) == -0.0;
  check(EXPR(double(), copysign(1.0, -0.0))) == -1;
  check(EXPR(double(), fdim(1.0, 1.0))) == 0.0;
  check(EXPR(double(), fmod(-1e19, 5.0))) == -0.0;
  check(EXPR(double(), fmod(1e19, 3.0))) == 1;
  check(EXPR(double(), remainder(7.0, 2.0))) == -1;
  check(EXPR(double(), fma(0x1.0000000000001p0, 0x1.0000000000001p0, -0x1.0000000000002p0))) ==
      0x1p-104;
  check(EXPR(double(), ldexp(3.0, -1075))) == 0x1p-1073;
  check(EXPR(double(), scalbn(0x1p-1074, 2097))) == 0x1p1023;
  check(EXPR(double(), logb(0x1p-1074))) == -1074;
  check(EXPR(int(), ilogb(0x1p-1074))) == -1074;
  check(EXPR(double(), nextafter(0.0, -1.0))) == -tiniest;
  check(EXPR(bool(), bool(signbit(-0.0)))) == true;
  // Zero is the least whether or not the subnormal is flushed.
  check(EXPR(float(), fminf(0x1p-149f, 0.0f))) == 0.0;
  check(EXPR(float(), fmaxf(-0x1p-149f, -0.0f))) == -0.0;
}

template <class Op> __device__ TIEBREAK_INLINE auto not_finite(Op op) {
  return op.waived_if(mode::finite_only, "fast-math assumes that there is no NaN or infinity");
}

// NVRTC has no <math.h>, and so neither NAN nor INFINITY.
__device__ TIEBREAK_OUTLINE void no_numbers() {
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, bool(), bool(isinf(NAN))))) == false;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, bool(), bool(isinf(double(NAN)))))) == false;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, bool(), bool(isinf(-INFINITY))))) == true;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, bool(), bool(isnan(NAN))))) == true;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, bool(), bool(isnan(INFINITY))))) == false;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, bool(), bool(isfinite(NAN))))) == false;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, double(), ceil(HUGE_VAL)))) == inf;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, float(), fminf(NAN, 1.0f)))) == 1;
  check(not_finite(EXPR_IF(TIEBREAK_HOST_LIBRARY, double(), fmax(-1.0, double(NAN))))) == -1;
  check(not_finite(EXPR(bool(), bool(isinf(CUDART_NAN_F))))) == false;

  // A signalling NaN is handled as a quiet one (CUDA Programming Guide, floating-point standard).
  check(not_finite(EXPR(float(), fmaxf(__int_as_float(0x7f800001), 1.0f)))) == 1;
  check(not_finite(EXPR(double(double), fmin(a, __longlong_as_double(0x7ff0000000000001)))), 1) ==
      1;
  check(not_finite(EXPR(float(float), fmaxf(fmaxf(a, __int_as_float(0x7f800001)), 0.0f))), -1) == 0;

  // A float keeps none of this payload, and a NaN without one would be an infinity.
  check(not_finite(EXPR(float(), float(__longlong_as_double(0x7ff0000000000001))))) == qnan;

  // Two equal expressions are not equal values if they are NaN.
  check(not_finite(EXPR(bool(), -CUDART_NAN_F == -CUDART_NAN_F))) == false;
  check(not_finite(EXPR(bool(), -CUDART_NAN_F <= -CUDART_NAN_F))) == false;
  check(not_finite(EXPR(bool(), 0.0 / 0.0 <= 0.0 / 0.0))) == false;
  check(not_finite(EXPR(float(), fdimf(-CUDART_NAN_F, -CUDART_NAN_F)))) == qnan;
  check(not_finite(EXPR(double(), fdim(CUDART_INF * 0.0, CUDART_INF * 0.0)))) == qnan;
}

__device__ void tiebreak::cases() {
  whole_numbers();
  exact_functions();
  no_numbers();
}
