# Nothing here can be fused, and most of it is what clang's fast-math gives up. These are about the
# optimisers, so O0 adds nothing either.
tiebreak_add_test(bit_tricks.cu ONLY "-(O3|ftz)")
tiebreak_add_test(guards.cu ONLY "-(O3|ftz)")
tiebreak_add_test(half_used.cu ONLY "-O3")
tiebreak_add_test(integers.cu ONLY "-O3")
tiebreak_add_test(merged.cu ONLY "-(O3|ftz)")
tiebreak_add_test(widths.cu ONLY "-O3")

# The header is slow to compile, and NVRTC shares it with nvcc.
tiebreak_add_test(atomics.cu ONLY "^(nvcc|clang)-.*-O3")

tiebreak_add_test(
  widened_load.compile.cu
  ONLY "^clang-.*-O3"
  FLAGS -nocudainc "-D__global__=__attribute__((global))"
)
