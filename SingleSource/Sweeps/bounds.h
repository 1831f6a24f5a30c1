// The error that NVIDIA documents for each inexact function. A function has a row for each part of
// its domain. The documents count ulps from the correctly rounded result, and say of all but the
// intrinsics that the figures come from testing and are no guarantee.
#pragma once

#include <tiebreak/sweep/bound.h>

namespace tiebreak::sweep::documented {

constexpr Format f64 = Format::f64;
constexpr Format f32 = Format::f32;
constexpr Format f16 = Format::f16;
constexpr Format bf16 = Format::bf16;

constexpr const char *float_table = "CUDA C++ Programming Guide 13.0, table 17";
constexpr const char *double_table = "CUDA C++ Programming Guide 13.0, table 18";
constexpr const char *intrinsics = "CUDA C++ Programming Guide 13.0, section 17.2";
constexpr const char *half_tables = "CUDA Programming Guide 13.1, tables 46 to 56";
constexpr const char *each_lane = "that of the scalar function, in each lane";

constexpr Domain below_8 = magnitudes("|x| < 8", 0, 0x1.fffffffffffffp2);
constexpr Domain from_8 = outside("|x| >= 8", below_8);
constexpr Domain near_1 = between("x in [0.5, 2]", 0.5, 2);
constexpr Domain far_from_1 = outside("x outside [0.5, 2]", near_1);
constexpr Domain one_turn = magnitudes("|x| <= pi", 0, 3.141592653589793);
constexpr Domain moderate_divisor = magnitudes("|y| in [2^-126, 2^126]", 0x1p-126, 0x1p126);
constexpr Domain lgammaf_zeros = between("x in [-10.001, -2.264]", -10.001, -2.264);
constexpr Domain lgammaf_rest = outside("x outside [-10.001, -2.264]", lgammaf_zeros);
constexpr Domain lgamma_zeros = between("x in [-23.0001, -2.2637]", -23.0001, -2.2637);
constexpr Domain lgamma_rest = outside("x outside [-23.0001, -2.2637]", lgamma_zeros);

// clang-format off
static __device__ const Bound bounds[] = {
// function                  format limit                           domain            source
  {"sqrtf",                  f32,   ulps(0),                        everywhere(),     float_table},
  {"rsqrtf",                 f32,   ulps(2),                        everywhere(),     float_table},
  {"cbrtf",                  f32,   ulps(1),                        everywhere(),     float_table},
  {"rcbrtf",                 f32,   ulps(1),                        everywhere(),     float_table},
  {"hypotf",                 f32,   ulps(3),                        everywhere(),     float_table},
  {"rhypotf",                f32,   ulps(2),                        everywhere(),     float_table},
  {"expf",                   f32,   ulps(2),                        everywhere(),     float_table},
  {"exp2f",                  f32,   ulps(2),                        everywhere(),     float_table},
  {"exp10f",                 f32,   ulps(2),                        everywhere(),     float_table},
  {"expm1f",                 f32,   ulps(1),                        everywhere(),     float_table},
  {"logf",                   f32,   ulps(1),                        everywhere(),     float_table},
  {"log2f",                  f32,   ulps(1),                        everywhere(),     float_table},
  {"log10f",                 f32,   ulps(2),                        everywhere(),     float_table},
  {"log1pf",                 f32,   ulps(1),                        everywhere(),     float_table},
  {"powf",                   f32,   ulps(4),                        everywhere(),     float_table},
  {"sinf",                   f32,   ulps(2),                        everywhere(),     float_table},
  {"cosf",                   f32,   ulps(2),                        everywhere(),     float_table},
  {"tanf",                   f32,   ulps(4),                        everywhere(),     float_table},
  {"sinpif",                 f32,   ulps(1),                        everywhere(),     float_table},
  {"cospif",                 f32,   ulps(1),                        everywhere(),     float_table},
  {"asinf",                  f32,   ulps(2),                        everywhere(),     float_table},
  {"acosf",                  f32,   ulps(2),                        everywhere(),     float_table},
  {"atanf",                  f32,   ulps(2),                        everywhere(),     float_table},
  {"atan2f",                 f32,   ulps(3),                        everywhere(),     float_table},
  {"sinhf",                  f32,   ulps(3),                        everywhere(),     float_table},
  {"coshf",                  f32,   ulps(2),                        everywhere(),     float_table},
  {"tanhf",                  f32,   ulps(2),                        everywhere(),     float_table},
  {"asinhf",                 f32,   ulps(3),                        everywhere(),     float_table},
  {"acoshf",                 f32,   ulps(4),                        everywhere(),     float_table},
  {"atanhf",                 f32,   ulps(3),                        everywhere(),     float_table},
  {"erff",                   f32,   ulps(2),                        everywhere(),     float_table},
  {"erfcf",                  f32,   ulps(4),                        everywhere(),     float_table},
  {"erfinvf",                f32,   ulps(2),                        everywhere(),     float_table},
  {"erfcinvf",               f32,   ulps(4),                        everywhere(),     float_table},
  {"erfcxf",                 f32,   ulps(4),                        everywhere(),     float_table},
  {"normcdff",               f32,   ulps(5),                        everywhere(),     float_table},
  {"normcdfinvf",            f32,   ulps(5),                        everywhere(),     float_table},
  {"tgammaf",                f32,   ulps(5),                        everywhere(),     float_table},
  {"lgammaf",                f32,   ulps(6),                        lgammaf_rest,     float_table},
  {"lgammaf",                f32,   no_bound(),                     lgammaf_zeros,    float_table},
  {"cyl_bessel_i0f",         f32,   ulps(6),                        everywhere(),     float_table},
  {"cyl_bessel_i1f",         f32,   ulps(6),                        everywhere(),     float_table},
  {"j0f",                    f32,   ulps(9),                        below_8,          float_table},
  {"j0f",                    f32,   absolute(DECIMAL(2.2e-6)),      from_8,           float_table},
  {"j1f",                    f32,   ulps(9),                        below_8,          float_table},
  {"j1f",                    f32,   absolute(DECIMAL(2.2e-6)),      from_8,           float_table},
  {"y0f",                    f32,   ulps(9),                        below_8,          float_table},
  {"y0f",                    f32,   absolute(DECIMAL(2.2e-6)),      from_8,           float_table},
  {"y1f",                    f32,   ulps(9),                        below_8,          float_table},
  {"y1f",                    f32,   absolute(DECIMAL(2.2e-6)),      from_8,           float_table},
  {"sine_of_sincosf",        f32,   ulps(2),                        everywhere(),     float_table},
  {"cosine_of_sincosf",      f32,   ulps(2),                        everywhere(),     float_table},
  {"sine_of_sincospif",      f32,   ulps(1),                        everywhere(),     float_table},
  {"cosine_of_sincospif",    f32,   ulps(1),                        everywhere(),     float_table},

  {"__frsqrt_rn",            f32,   ulps(0),                        everywhere(),     intrinsics},
  {"__fdividef",             f32,   ulps(2),                        moderate_divisor, intrinsics},
  {"__expf",                 f32,   ulps(2, DECIMAL(1.173)),        everywhere(),     intrinsics},
  {"__exp10f",               f32,   ulps(2, DECIMAL(2.97)),         everywhere(),     intrinsics},
  {"__logf",                 f32,   absolute(POWER_OF_TWO(-21.41)), near_1,           intrinsics},
  {"__logf",                 f32,   ulps(3),                        far_from_1,       intrinsics},
  {"__log2f",                f32,   absolute(POWER_OF_TWO(-22)),    near_1,           intrinsics},
  {"__log2f",                f32,   ulps(2),                        far_from_1,       intrinsics},
  {"__log10f",               f32,   absolute(POWER_OF_TWO(-24)),    near_1,           intrinsics},
  {"__log10f",               f32,   ulps(3),                        far_from_1,       intrinsics},
  {"__sinf",                 f32,   absolute(POWER_OF_TWO(-21.41)), one_turn,         intrinsics},
  {"__cosf",                 f32,   absolute(POWER_OF_TWO(-21.19)), one_turn,         intrinsics},
  {"sine_of_fast_sincosf",   f32,   absolute(POWER_OF_TWO(-21.41)), one_turn,         intrinsics},
  {"cosine_of_fast_sincosf", f32,   absolute(POWER_OF_TWO(-21.19)), one_turn,         intrinsics},
  {"__tanf",                 f32,   no_bound(),                     everywhere(),     intrinsics},
  {"__powf",                 f32,   no_bound(),                     everywhere(),     intrinsics},
  {"__tanhf",                f32,   relative(POWER_OF_TWO(-11)),    everywhere(),     intrinsics},

  {"rsqrt",                  f64,   ulps(1),                        everywhere(),     double_table},
  {"cbrt",                   f64,   ulps(1),                        everywhere(),     double_table},
  {"rcbrt",                  f64,   ulps(1),                        everywhere(),     double_table},
  {"hypot",                  f64,   ulps(2),                        everywhere(),     double_table},
  {"rhypot",                 f64,   ulps(1),                        everywhere(),     double_table},
  {"exp",                    f64,   ulps(1),                        everywhere(),     double_table},
  {"exp2",                   f64,   ulps(1),                        everywhere(),     double_table},
  {"exp10",                  f64,   ulps(1),                        everywhere(),     double_table},
  {"expm1",                  f64,   ulps(1),                        everywhere(),     double_table},
  {"log",                    f64,   ulps(1),                        everywhere(),     double_table},
  {"log2",                   f64,   ulps(1),                        everywhere(),     double_table},
  {"log10",                  f64,   ulps(1),                        everywhere(),     double_table},
  {"log1p",                  f64,   ulps(1),                        everywhere(),     double_table},
  {"pow",                    f64,   ulps(2),                        everywhere(),     double_table},
  {"sin",                    f64,   ulps(2),                        everywhere(),     double_table},
  {"cos",                    f64,   ulps(2),                        everywhere(),     double_table},
  {"tan",                    f64,   ulps(2),                        everywhere(),     double_table},
  {"sinpi",                  f64,   ulps(2),                        everywhere(),     double_table},
  {"cospi",                  f64,   ulps(2),                        everywhere(),     double_table},
  {"asin",                   f64,   ulps(2),                        everywhere(),     double_table},
  {"acos",                   f64,   ulps(2),                        everywhere(),     double_table},
  {"atan",                   f64,   ulps(2),                        everywhere(),     double_table},
  {"atan2",                  f64,   ulps(2),                        everywhere(),     double_table},
  {"sinh",                   f64,   ulps(2),                        everywhere(),     double_table},
  {"cosh",                   f64,   ulps(1),                        everywhere(),     double_table},
  {"tanh",                   f64,   ulps(1),                        everywhere(),     double_table},
  {"asinh",                  f64,   ulps(3),                        everywhere(),     double_table},
  {"acosh",                  f64,   ulps(3),                        everywhere(),     double_table},
  {"atanh",                  f64,   ulps(2),                        everywhere(),     double_table},
  {"erf",                    f64,   ulps(2),                        everywhere(),     double_table},
  {"erfc",                   f64,   ulps(5),                        everywhere(),     double_table},
  {"erfinv",                 f64,   ulps(5),                        everywhere(),     double_table},
  {"erfcinv",                f64,   ulps(6),                        everywhere(),     double_table},
  {"erfcx",                  f64,   ulps(4),                        everywhere(),     double_table},
  {"normcdf",                f64,   ulps(5),                        everywhere(),     double_table},
  {"normcdfinv",             f64,   ulps(8),                        everywhere(),     double_table},
  {"tgamma",                 f64,   ulps(10),                       everywhere(),     double_table},
  {"lgamma",                 f64,   ulps(4),                        lgamma_rest,      double_table},
  {"lgamma",                 f64,   no_bound(),                     lgamma_zeros,     double_table},
  {"cyl_bessel_i0",          f64,   ulps(6),                        everywhere(),     double_table},
  {"cyl_bessel_i1",          f64,   ulps(6),                        everywhere(),     double_table},
  {"j0",                     f64,   ulps(7),                        below_8,          double_table},
  {"j0",                     f64,   absolute(DECIMAL(5e-12)),       from_8,           double_table},
  {"j1",                     f64,   ulps(7),                        below_8,          double_table},
  {"j1",                     f64,   absolute(DECIMAL(5e-12)),       from_8,           double_table},
  {"y0",                     f64,   ulps(7),                        below_8,          double_table},
  {"y0",                     f64,   absolute(DECIMAL(5e-12)),       from_8,           double_table},
  {"y1",                     f64,   ulps(7),                        below_8,          double_table},
  {"y1",                     f64,   absolute(DECIMAL(5e-12)),       from_8,           double_table},

  {"hsqrt",                  f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2sqrt",                 f16,   ulps(0),                        everywhere(),     each_lane},
  {"hrsqrt",                 f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2rsqrt",                f16,   ulps(0),                        everywhere(),     each_lane},
  {"hrcp",                   f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2rcp",                  f16,   ulps(0),                        everywhere(),     each_lane},
  {"hexp",                   f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2exp",                  f16,   ulps(0),                        everywhere(),     each_lane},
  {"hexp2",                  f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2exp2",                 f16,   ulps(0),                        everywhere(),     each_lane},
  {"hexp10",                 f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2exp10",                f16,   ulps(0),                        everywhere(),     each_lane},
  {"hlog",                   f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2log",                  f16,   ulps(0),                        everywhere(),     each_lane},
  {"hlog2",                  f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2log2",                 f16,   ulps(0),                        everywhere(),     each_lane},
  {"hlog10",                 f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2log10",                f16,   ulps(0),                        everywhere(),     each_lane},
  {"hsin",                   f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2sin",                  f16,   ulps(0),                        everywhere(),     each_lane},
  {"hcos",                   f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2cos",                  f16,   ulps(0),                        everywhere(),     each_lane},
  {"htanh",                  f16,   ulps(0),                        everywhere(),     half_tables},
  {"h2tanh",                 f16,   ulps(0),                        everywhere(),     each_lane},
  {"htanh_approx",           f16,   ulps(1),                        everywhere(),     half_tables},
  {"h2tanh_approx",          f16,   ulps(1),                        everywhere(),     each_lane},

  {"hsqrt",                  bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2sqrt",                 bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hrsqrt",                 bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2rsqrt",                bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hrcp",                   bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2rcp",                  bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hexp",                   bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2exp",                  bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hexp2",                  bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2exp2",                 bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hexp10",                 bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2exp10",                bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hlog",                   bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2log",                  bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hlog2",                  bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2log2",                 bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hlog10",                 bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2log10",                bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hsin",                   bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2sin",                  bf16,  ulps(0),                        everywhere(),     each_lane},
  {"hcos",                   bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2cos",                  bf16,  ulps(0),                        everywhere(),     each_lane},
  {"htanh",                  bf16,  ulps(0),                        everywhere(),     half_tables},
  {"h2tanh",                 bf16,  ulps(0),                        everywhere(),     each_lane},
  {"htanh_approx",           bf16,  ulps(1),                        everywhere(),     half_tables},
  {"h2tanh_approx",          bf16,  ulps(1),                        everywhere(),     each_lane},
};
// clang-format on

} // namespace tiebreak::sweep::documented
