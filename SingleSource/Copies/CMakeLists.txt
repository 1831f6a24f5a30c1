# There is nothing here to contract. CUDA's narrow types hold integers, which fast-math leaves alone.
tiebreak_add_test(built_in_types.cu ONLY "-(O3|O0|ftz|fast-math)$")
tiebreak_add_test(narrow_types.cu ONLY "^(nvcc|clang)-.*-(O3|O0|ftz)$")
tiebreak_add_test(fp6_fp4.cu ONLY "^(nvcc|clang)-.*-O3$")
tiebreak_add_test(bf16_argument.compile.cu ONLY "^clang-.*-O3$")
