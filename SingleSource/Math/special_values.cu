// The transcendental functions are inexact, except at the points that C17's Annex F (F.10) and the
// CUDA Math API list for each: zeros, infinities, NaN, poles and the edges of the domain. Where the
// listed result is a multiple of pi, the function's documented error bound applies.
//
// A row is {operands..., result} or {operands..., result, ulps}.

#include "table.h"

#include <tiebreak/two_results.h>

#if TIEBREAK_HOST_LIBRARY
#include <cmath>
#else // NVRTC has the overloads, but not the namespace.
namespace std {
using ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::cbrt, ::cos, ::cosh, ::erf,
    ::erfc, ::exp, ::exp2, ::expm1, ::hypot, ::lgamma, ::log, ::log10, ::log1p, ::log2, ::pow,
    ::sin, ::sinh, ::tan, ::tanh, ::tgamma;
}
#endif

using namespace tiebreak;

constexpr double pi = 0x1.921fb54442d18p+1;
constexpr double past_1 = 1 + 0x1p-23;
constexpr double short_of_1 = 1 - 0x1p-24;

#define OF_ARRAY(norm)                                                                             \
  [](auto x, auto y) {                                                                             \
    const decltype(x) coordinates[] = {x, y};                                                      \
    return norm(2, coordinates);                                                                   \
  }

#define ANGLES(ulps)                                                                               \
  {0, -0.0, pi, ulps}, {-0.0, -0.0, -pi, ulps}, {-0.0, -1, -pi, ulps}, {-1, 0, -pi / 2, ulps},     \
      {1, -0.0, pi / 2, ulps}, {-1, -inf, -pi, ulps}, {-inf, largest, -pi / 2, ulps},              \
      {inf, -inf, 3 * pi / 4, ulps}, {-inf, inf, -pi / 4, ulps},

__device__ TIEBREAK_OUTLINE void trigonometric() {
  SWAPPED_TABLE(UNARY, sinf, sin, {-0.0, -0.0}, {0, 0}, {inf, qnan}, {-inf, qnan});
  SWAPPED_TABLE(UNARY, cosf, cos, {-inf, qnan}, {0, 1}, {-0.0, 1}, {inf, qnan});
  SWAPPED_TABLE(UNARY, tanf, tan, {-0.0, -0.0}, {0, 0}, {inf, qnan}, {-inf, qnan});
  TABLE(UNARY, sinpif, sinpi, {-0.0, -0.0}, {0, 0}, {inf, qnan}, {-inf, qnan});
  TABLE(UNARY, cospif, cospi, {-inf, qnan}, {0, 1}, {-0.0, 1}, {inf, qnan});
  TABLE(UNARY, asinf, asin, {-0.0, -0.0}, {0, 0}, {past_1, qnan}, {-past_1, qnan}, {inf, qnan});
  TABLE(UNARY, acosf, acos, {1, 0}, {past_1, qnan}, {-past_1, qnan}, {-inf, qnan});
  TABLE(UNARY, atanf, atan, {-0.0, -0.0}, {0, 0}, {inf, pi / 2, 2}, {-inf, -pi / 2, 2});
  TABLE(BINARY, atan2f, atan2, {-0.0, 0, -0.0}, {0, 0, 0}, {-0.0, 1, -0.0}, {lowest, inf, -0.0},
        {qnan, 0, qnan}, {inf, qnan, qnan});
  TABLE_OF(float, false, BINARY, atan2f, ANGLES(3));
  TABLE_OF(double, false, BINARY, atan2, ANGLES(2));

  SWAPPED_TABLE(UNARY, SINE_OF(sincosf), SINE_OF(sincos), {-0.0, -0.0}, {inf, qnan});
  SWAPPED_TABLE(UNARY, COSINE_OF(sincosf), COSINE_OF(sincos), {-0.0, 1}, {-inf, qnan});
  TABLE(UNARY, SINE_OF(sincospif), SINE_OF(sincospi), {-0.0, -0.0}, {inf, qnan});
  TABLE(UNARY, COSINE_OF(sincospif), COSINE_OF(sincospi), {-0.0, 1}, {-inf, qnan});
}

__device__ TIEBREAK_OUTLINE void hyperbolic() {
  TABLE(UNARY, sinhf, sinh, {-0.0, -0.0}, {0, 0}, {inf, inf}, {-inf, -inf});
  TABLE(UNARY, coshf, cosh, {-inf, inf}, {0, 1}, {-0.0, 1}, {inf, inf});
  SWAPPED_TABLE(UNARY, tanhf, tanh, {-0.0, -0.0}, {0, 0}, {inf, 1}, {-inf, -1});
  TABLE(UNARY, asinhf, asinh, {-0.0, -0.0}, {0, 0}, {inf, inf}, {-inf, -inf});
  TABLE(UNARY, acoshf, acosh, {1, 0}, {short_of_1, qnan}, {0, qnan}, {lowest, qnan}, {-inf, qnan},
        {inf, inf});
  TABLE(UNARY, atanhf, atanh, {-1, -inf}, {1, inf}, {0, 0}, {-0.0, -0.0}, {past_1, qnan},
        {-inf, qnan});
}

__device__ TIEBREAK_OUTLINE void exponential() {
  SWAPPED_TABLE(UNARY, expf, exp, {-inf, 0}, {0, 1}, {-0.0, 1}, {inf, inf});
  TABLE(UNARY, exp2f, exp2, {-inf, 0}, {0, 1}, {-0.0, 1}, {inf, inf});
  SWAPPED_TABLE(UNARY, exp10f, exp10, {-inf, 0}, {0, 1}, {-0.0, 1}, {inf, inf});
  TABLE(UNARY, expm1f, expm1, {-0.0, -0.0}, {0, 0}, {-inf, -1}, {inf, inf});
  SWAPPED_TABLE(UNARY, logf, log, {-0.0, -inf}, {0, -inf}, {1, 0}, {-tiniest, qnan}, {-inf, qnan},
                {inf, inf});
  SWAPPED_TABLE(UNARY, log2f, log2, {-0.0, -inf}, {0, -inf}, {1, 0}, {-tiniest, qnan}, {-inf, qnan},
                {inf, inf});
  SWAPPED_TABLE(UNARY, log10f, log10, {-0.0, -inf}, {0, -inf}, {1, 0}, {-tiniest, qnan},
                {-inf, qnan}, {inf, inf});
  TABLE(UNARY, log1pf, log1p, {-0.0, -0.0}, {0, 0}, {-1, -inf}, {-past_1, qnan}, {-inf, qnan},
        {inf, inf});
}

__device__ TIEBREAK_OUTLINE void powers() {
  constexpr double odd = 0x1p24 - 1; // the last one that a float holds
  SWAPPED_TABLE(BINARY, powf, pow, {-0.0, -3, -inf}, {0, -3, inf}, {-0.0, -2, inf},
                {-0.0, -0.5, inf}, {-0.0, -inf, inf}, {-0.0, odd, -0.0}, {-0.0, odd + 1, 0},
                {-0.0, 0.5, 0}, {-1, inf, 1}, {-1, -inf, 1}, {1, qnan, 1}, {1, -inf, 1},
                {qnan, -0.0, 1}, {0, 0, 1}, {-inf, 0, 1}, {-1, 0.5, qnan}, {-2, 0x1p23 - 0.5, qnan},
                {-2, tiniest, qnan}, {-short_of_1, -inf, inf}, {-past_1, -inf, 0},
                {short_of_1, inf, 0}, {-past_1, inf, inf}, {-inf, -odd, -0.0}, {-inf, -0.5, 0},
                {-inf, odd, -inf}, {-inf, 0.5, inf}, {-inf, largest, inf}, {inf, -1, 0},
                {inf, tiniest, inf}, {qnan, 1, qnan}, {-1, qnan, qnan}, {0, qnan, qnan});
  TABLE(UNARY, rsqrtf, rsqrt, {-0.0, -inf}, {0, inf}, {inf, 0}, {-tiniest, qnan}, {-inf, qnan});
  TABLE(UNARY, cbrtf, cbrt, {-0.0, -0.0}, {0, 0}, {inf, inf}, {-inf, -inf});
  TABLE(UNARY, rcbrtf, rcbrt, {-0.0, -inf}, {0, inf}, {inf, 0}, {-inf, -0.0});

  // hypot(x, 0) is fabs(x), even where x * x would overflow or round.
  TABLE(BINARY, hypotf, hypot, {qnan, -inf, inf}, {-inf, qnan, inf}, {qnan, 1, qnan},
        {0, qnan, qnan}, {-0.0, -0.0, 0}, {-3, 0, 3}, {-0.0, -odd, odd}, {lowest, 0, largest},
        {0, -tiniest, tiniest});
  TABLE(BINARY, rhypotf, rhypot, {qnan, -inf, 0}, {-inf, qnan, 0}, {0, qnan, qnan}, {-0.0, 0, inf});
  TABLE(TERNARY, norm3df, norm3d, {qnan, 1, -inf, inf}, {0, qnan, 0, qnan}, {-0.0, -0.0, -0.0, 0});
  TABLE(TERNARY, rnorm3df, rnorm3d, {qnan, 1, -inf, 0}, {0, qnan, 0, qnan},
        {-0.0, -0.0, -0.0, inf});
  TABLE(BINARY, OF_ARRAY(normf), OF_ARRAY(norm), {qnan, -inf, inf}, {-inf, qnan, inf},
        {0, qnan, qnan}, {-0.0, -0.0, 0});
  TABLE(BINARY, OF_ARRAY(rnormf), OF_ARRAY(rnorm), {qnan, -inf, 0}, {-inf, qnan, 0},
        {0, qnan, qnan}, {-0.0, -0.0, inf});
  TABLE(QUATERNARY, norm4df, norm4d, {qnan, 1, 1, -inf, inf}, {0, 0, 0, qnan, qnan},
        {-0.0, 0, 0, -0.0, 0});
  TABLE(QUATERNARY, rnorm4df, rnorm4d, {qnan, 1, 1, -inf, 0}, {0, 0, 0, qnan, qnan},
        {-0.0, 0, 0, -0.0, inf});
}

__device__ TIEBREAK_OUTLINE void error_and_gamma() {
  TABLE(UNARY, erff, erf, {-0.0, -0.0}, {0, 0}, {inf, 1}, {-inf, -1});
  TABLE(UNARY, erfcf, erfc, {-inf, 2}, {inf, 0});
  TABLE(UNARY, erfcxf, erfcx, {-inf, inf}, {inf, 0});
  TABLE(UNARY, erfinvf, erfinv, {-0.0, -0.0}, {0, 0}, {1, inf}, {-1, -inf}, {past_1, qnan},
        {-inf, qnan});
  TABLE(UNARY, erfcinvf, erfcinv, {-0.0, inf}, {0, inf}, {2, -inf}, {-tiniest, qnan},
        {2 * past_1, qnan});
  TABLE(UNARY, normcdff, normcdf, {-inf, 0}, {inf, 1});
  TABLE(UNARY, normcdfinvf, normcdfinv, {-0.0, -inf}, {0, -inf}, {1, inf}, {-tiniest, qnan},
        {past_1, qnan});
  TABLE(UNARY, lgammaf, lgamma, {1, 0}, {2, 0}, {0, inf}, {-0.0, inf}, {-1, inf}, {lowest, inf},
        {-inf, inf}, {inf, inf});
  TABLE(UNARY, tgammaf, tgamma, {-0.0, -inf}, {0, inf}, {-1, qnan}, {lowest, qnan}, {-inf, qnan},
        {inf, inf});
}

__device__ TIEBREAK_OUTLINE void bessel() {
  TABLE(UNARY, j0f, j0, {-inf, 0}, {inf, 0});
  TABLE(UNARY, j1f, j1, {-0.0, -0.0}, {0, 0}, {inf, 0}, {-inf, -0.0});
  TABLE(UNARY, y0f, y0, {-0.0, -inf}, {0, -inf}, {-tiniest, qnan}, {-inf, qnan}, {inf, 0});
  TABLE(UNARY, y1f, y1, {-0.0, -inf}, {0, -inf}, {-tiniest, qnan}, {-inf, qnan}, {inf, 0});
  TABLE(UNARY, cyl_bessel_i0f, cyl_bessel_i0, {-inf, inf}, {0, 1}, {-0.0, 1}, {inf, inf});
  TABLE(UNARY, cyl_bessel_i1f, cyl_bessel_i1, {-0.0, -0.0}, {0, 0}, {inf, inf}, {-inf, -inf});
  TABLE(OF_ORDER, jnf, jn, {-1, 1, qnan}, {lowest, 1, qnan}, {2, qnan, qnan}, {2, inf, 0},
        {5, inf, 0});
  TABLE(OF_ORDER, ynf, yn, {-1, 1, qnan}, {2, qnan, qnan}, {2, inf, 0}, {2, -1, qnan}, {2, 0, -inf},
        {2, -0.0, -inf}, {5, 0, -inf}, {5, -0.0, -inf});
}

// The float overloads of <cmath>, but for those that literals() has.
__device__ TIEBREAK_OUTLINE void overloads() {
  TABLE_OF(float, mode::fast_math, UNARY, std::sin, {-0.0, -0.0}, {inf, qnan});
  TABLE_OF(float, mode::fast_math, UNARY, std::cos, {-0.0, 1}, {inf, qnan});
  TABLE_OF(float, mode::fast_math, UNARY, std::tan, {-0.0, -0.0}, {inf, qnan});
  TABLE_OF(float, false, UNARY, std::acos, {1, 0}, {past_1, qnan});
  TABLE_OF(float, false, UNARY, std::atan, {-0.0, -0.0}, {-inf, -pi / 2, 2});
  TABLE_OF(float, false, UNARY, std::sinh, {-0.0, -0.0}, {-inf, -inf});
  TABLE_OF(float, false, UNARY, std::cosh, {-0.0, 1}, {-inf, inf});
  TABLE_OF(float, mode::fast_math, UNARY, std::tanh, {-0.0, -0.0}, {-inf, -1});
  TABLE_OF(float, false, UNARY, std::asinh, {-0.0, -0.0}, {-inf, -inf});
  TABLE_OF(float, false, UNARY, std::acosh, {1, 0}, {short_of_1, qnan});
  TABLE_OF(float, false, UNARY, std::atanh, {-0.0, -0.0}, {-1, -inf}, {past_1, qnan});
  TABLE_OF(float, mode::fast_math, UNARY, std::exp, {-0.0, 1}, {-inf, 0});
  TABLE_OF(float, mode::fast_math, UNARY, std::log, {1, 0}, {-0.0, -inf}, {-1, qnan});
  TABLE_OF(float, mode::fast_math, UNARY, std::log2, {1, 0}, {-0.0, -inf}, {-1, qnan});
  TABLE_OF(float, mode::fast_math, UNARY, std::log10, {1, 0}, {-0.0, -inf}, {-1, qnan});
  TABLE_OF(float, mode::fast_math, BINARY, std::pow, {-0.0, -3, -inf}, {1, qnan, 1},
           {-1, 0.5, qnan});
  TABLE_OF(float, false, UNARY, std::erf, {-0.0, -0.0}, {-inf, -1});
  TABLE_OF(float, false, UNARY, std::erfc, {-inf, 2}, {inf, 0});
  TABLE_OF(float, false, UNARY, std::lgamma, {1, 0}, {-1, inf});
  TABLE_OF(float, false, UNARY, std::tgamma, {-0.0, -inf}, {-1, qnan});
}

// The CUDA Math API gives these the special cases of the plain functions; not so __tanf and __powf.
__device__ TIEBREAK_OUTLINE void fast_intrinsics() {
  TABLE_OF(float, false, UNARY, __sinf, {-0.0, -0.0}, {0, 0}, {inf, qnan}, {-inf, qnan});
  TABLE_OF(float, false, UNARY, __cosf, {-0.0, 1}, {0, 1}, {inf, qnan}, {-inf, qnan});
  TABLE_OF(float, false, UNARY, __expf, {-0.0, 1}, {0, 1}, {-inf, 0}, {inf, inf});
  TABLE_OF(float, false, UNARY, __exp10f, {-0.0, 1}, {0, 1}, {-inf, 0}, {inf, inf});
  TABLE_OF(float, false, UNARY, __logf, {-0.0, -inf}, {0, -inf}, {1, 0}, {-1, qnan}, {inf, inf});
  TABLE_OF(float, false, UNARY, __log2f, {-0.0, -inf}, {0, -inf}, {1, 0}, {-1, qnan}, {inf, inf});
  TABLE_OF(float, false, UNARY, __log10f, {-0.0, -inf}, {0, -inf}, {1, 0}, {-1, qnan}, {inf, inf});
}

// The folder's turn, for a few: each call costs the build a copy of the function.
__device__ TIEBREAK_OUTLINE void literals() {
  check(OP(float(float), std::asin), -0.0) == -0.0;
  check(OP(float(float), std::expm1), -0.0) == -0.0;
  check(OP(float(float), std::log1p), -1) == -inf;
  check(OP(float(float), std::exp2), -inf) == 0.0;
  check(OP(float(float), std::cbrt), -0.0) == -0.0;
  check(OP(float(float, float), std::atan2), -0.0, 0.0) == -0.0;
  check(OP(float(float, float), std::hypot), qnan, -inf) == inf;
  check(OP(double(double), std::sin), -0.0) == -0.0;
  check(OP(double(double), std::log), -0.0) == -inf;
  // Optimisers turn these powers into a square root, a reciprocal and a constant.
  const auto root = EXPR(double(double), pow(a, 0.5));
  check(root, -0.0) == 0.0;
  check(root, -inf) == inf;
  check(EXPR(double(double), pow(a, -1.0)), -0.0) == -inf;
  check(EXPR(double(double), pow(1.0, a)), qnan) == 1;
}

__device__ void tiebreak::cases() {
  trigonometric();
  hyperbolic();
  exponential();
  powers();
  error_and_gamma();
  bessel();
  overloads();
  fast_intrinsics();
  literals();
}
