# Eigen needs the host's standard library, which NVRTC lacks, and is too slow to build in every mode.
# 20012 warns of its defaulted members.
tiebreak_add_eigen_test(scalars.cu ONLY "^(nvcc|clang)-.*-O3" NVCC_FLAGS --expt-relaxed-constexpr -diag-suppress=20012 KNOWN_RELEASES 3.4 5.0)
