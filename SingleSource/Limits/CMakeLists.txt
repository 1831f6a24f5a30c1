tiebreak_add_test(numeric_limits_constexpr.cu NVCC_FLAGS --expt-relaxed-constexpr)
tiebreak_add_test(std_limits_with_flag.compile.cu ONLY "^nvcc-" FLAGS --expt-relaxed-constexpr)
