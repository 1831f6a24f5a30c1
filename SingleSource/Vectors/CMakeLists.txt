# Nothing here can be contracted, and without an optimiser no lane is a constant.
tiebreak_add_test(operators.cu ONLY "^clang-.*-(O3|O0|ftz)$")
tiebreak_add_test(elementwise.cu ONLY "^clang-.*-(O3|ftz)$")
tiebreak_add_test(conversions.cu ONLY "^clang-.*-(O3|ftz)$")
tiebreak_add_test(constant_lanes.cu ONLY "^clang-.*-(O3|ftz)$")
tiebreak_add_test(min_max.cu ONLY "^clang-.*-(O3|ftz|fast-math)$")
tiebreak_add_test(reductions.cu ONLY "^clang-.*-(O3|O0|ftz|fast-math)$")
tiebreak_add_test(packed.cu ONLY "-(O3|ftz)$")
tiebreak_add_test(lane_signs.cu ONLY "-O3$")

tiebreak_add_test(zero_lanes.compile.cu ONLY "-O3$")
tiebreak_add_test(float2_intrinsics.compile.cu ONLY "-O3$" CLANG_FLAGS -fno-spell-checking)
foreach(subject between_halves canonicalize short_mask)
  tiebreak_add_test(
    ${subject}.compile.cu
    ONLY "^clang-.*-O3$"
    FLAGS -nocudainc -fno-crash-diagnostics "-D__global__=__attribute__((global))"
  )
endforeach()
