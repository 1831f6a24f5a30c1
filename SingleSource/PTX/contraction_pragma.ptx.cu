// With -ffp-contract=fast-honor-pragmas, clang's contract pragma decides what is fused (Clang
// Compiler User's Manual). It is not enough to emit a mul and an add: without .rn on either, ptxas
// may still fuse them.

// CHECK-LABEL: .entry off(
// CHECK: {{(mul|add)\.rn}}.f32
extern "C" __global__ void off(float *x) {
#pragma clang fp contract(off)
  x[0] = x[0] * x[1] + x[2];
}

// CHECK-LABEL: .entry on_across_statements(
// CHECK: {{(mul|add)\.rn}}.f32
extern "C" __global__ void on_across_statements(float *x) {
#pragma clang fp contract(on)
  const float product = x[0] * x[1];
  x[0] = product + x[2];
}
