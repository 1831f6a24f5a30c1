// Each mode's flags reach the code, and change only what they are meant to.

// Division is correctly rounded. NVIDIA's fast-math may approximate it for float, but not for
// double (CUDA Programming Guide 5.5); clang's may for either.
//
// CHECK-LABEL: .entry quotient(
// O3: div.rn.f32
// O0: div.rn.f32
// FTZ: div.rn.ftz.f32
// NO-FMA: div.rn.f32
// FAST-MATH: div.approx
extern "C" __global__ void quotient(float *x) { x[0] /= x[1]; }

// CHECK-LABEL: .entry reciprocal(
// O3: {{rcp|div}}.rn.f32
// O0: {{rcp|div}}.rn.f32
// FTZ: {{rcp|div}}.rn.ftz.f32
// NO-FMA: {{rcp|div}}.rn.f32
// FAST-MATH: {{rcp|div}}.approx
extern "C" __global__ void reciprocal(float *x) { *x = 1 / *x; }

// CHECK-LABEL: .entry double_quotient(
// O3: div.rn.f64
// O0: div.rn.f64
// FTZ: div.rn.f64
// NO-FMA: div.rn.f64
// NVIDIA-FAST-MATH: div.rn.f64
extern "C" __global__ void double_quotient(double *x) { x[0] /= x[1]; }

// ptxas may fuse a mul and an add only if neither names a rounding (PTX ISA, add and mul). So a
// compiler that is told not to fuse must write .rn, and by default it fuses or leaves ptxas free
// to.
//
// CHECK-LABEL: .entry multiply_add(
// O3: {{fma\.rn|add}}.f32
// O0: {{fma\.rn|add}}.f32
// FTZ: {{fma\.rn|add}}.ftz.f32
// FAST-MATH: {{(fma\.rn|add)(\.ftz)?}}.f32
// NO-FMA: mul.rn.f32
// NO-FMA: add.rn.f32
extern "C" __global__ void multiply_add(float *x) { x[0] = x[0] * x[1] + x[2]; }

// CHECK-LABEL: .entry double_multiply_add(
// O3: {{fma\.rn|add}}.f64
// O0: {{fma\.rn|add}}.f64
// FTZ: {{fma\.rn|add}}.f64
// FAST-MATH: {{fma\.rn|add}}.f64
// NO-FMA: mul.rn.f64
// NO-FMA: add.rn.f64
extern "C" __global__ void double_multiply_add(double *x) { x[0] = x[0] * x[1] + x[2]; }

// The flag for flush-to-zero reaches the float instructions, and no other mode has it but NVIDIA's
// fast-math. clang only permits itself to flush, so no run could show that its flag was lost.
//
// CHECK-LABEL: .entry sum(
// O3: add.f32
// O0: add{{(\.rn)?}}.f32
// FTZ: add.ftz.f32
// NO-FMA: add.rn.f32
// NVIDIA-FAST-MATH: add.ftz.f32
// CLANG-FAST-MATH: add.f32
extern "C" __global__ void sum(float *x) { x[0] += x[1]; }

// CHECK-LABEL: .entry comparison(
// O3-NOT: .ftz
// O0-NOT: .ftz
// FTZ: set{{p?\.[a-z]+}}.ftz
// NO-FMA-NOT: .ftz
// NVIDIA-FAST-MATH: set{{p?\.[a-z]+}}.ftz
// CLANG-FAST-MATH-NOT: .ftz
extern "C" __global__ void comparison(const float *x, int *less) { *less = x[0] < x[1] ? 1 : 0; }

// CHECK-LABEL: .entry double_sum(
// CHECK: add{{(\.rn)?}}.f64
extern "C" __global__ void double_sum(double *x) { x[0] += x[1]; }

// The O0 mode leaves a small loop as it is, and the others fold it. Were it not so, the modes would
// test one path twice, or literal operands would never reach a constant folder.
//
// CHECK-LABEL: .entry folded(
// O0: add{{(\.rn)?}}.f32
// O3: {{1086324736|0f40C00000}}
// FTZ: {{1086324736|0f40C00000}}
// NO-FMA: {{1086324736|0f40C00000}}
// FAST-MATH: {{1086324736|0f40C00000}}
extern "C" __global__ void folded(float *result) {
  float total = 0;
  for (int i = 0; i < 4; ++i)
    total += 1.5f;
  *result = total;
}

// Fast-math, and no other mode, swaps sinf for the hardware's approximation (CUDA Programming Guide
// 5.5.9; clang's -fgpu-approx-transcendentals, which -ffast-math implies).
//
// CHECK-LABEL: .entry sine(
// O3-NOT: sin.approx
// O0-NOT: sin.approx
// FTZ-NOT: sin.approx
// NO-FMA-NOT: sin.approx
// FAST-MATH: sin.approx
extern "C" __global__ void sine(float *x) { *x = sinf(*x); }
