tiebreak_add_test(classify.cu NVCC_FLAGS --expt-relaxed-constexpr)
tiebreak_add_test(overloads.cu NVCC_FLAGS --expt-relaxed-constexpr)

# The builtins need no header, and without CUDA's each file compiles ten times as fast.
foreach(
  group
  canonicalize
  extern
  libcall
  lrint
  lround
  modf
  sin_pow
)
  tiebreak_add_test(
    builtin_${group}.compile.cu
    ONLY "^clang-"
    FLAGS -nocudainc -ferror-limit=0 -fno-crash-diagnostics "-D__global__=__attribute__((global))"
  )
endforeach()
