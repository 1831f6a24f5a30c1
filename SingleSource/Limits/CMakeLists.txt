tiebreak_add_test(numeric_limits_constexpr.cu NVCC_FLAGS --expt-relaxed-constexpr)
tiebreak_add_test(numeric_limits_host.cu ONLY "^(nvcc|clang)-")
