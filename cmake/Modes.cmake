# The floating-point modes, and the flags that select each. nvcc and NVRTC spell them alike.

set(TIEBREAK_ALL_MODES "")

function(_tiebreak_mode name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "CLANG;NVIDIA")
  set(TIEBREAK_ALL_MODES ${TIEBREAK_ALL_MODES} ${name} PARENT_SCOPE)
  set(_tiebreak_CLANG_${name} ${arg_CLANG} PARENT_SCOPE)
  set(_tiebreak_NVIDIA_${name} ${arg_NVIDIA} PARENT_SCOPE)
endfunction()

_tiebreak_mode(O3 CLANG -O3 NVIDIA)
# With -g, as in a debug build, ptxas takes one function at a time. Without it, the thousands of
# functions that clang -O0 leaves cost minutes.
_tiebreak_mode(O0 CLANG -O0 -Xcuda-ptxas -g -Xcuda-ptxas --suppress-debug-info NVIDIA -G)
_tiebreak_mode(ftz CLANG -O3 -fgpu-flush-denormals-to-zero NVIDIA -ftz=true)
_tiebreak_mode(no-fma CLANG -O3 -ffp-contract=off NVIDIA -fmad=false)
_tiebreak_mode(fast-math CLANG -O3 -ffast-math NVIDIA --use_fast_math)
