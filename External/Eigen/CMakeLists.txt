# Eigen needs the host's standard library, which NVRTC lacks, and is too slow to build in every mode.
# 20012 warns of its defaulted members.
tiebreak_add_eigen_test(scalars.cu ONLY "^(nvcc|clang)-.*-O3" NVCC_FLAGS --expt-relaxed-constexpr -diag-suppress=20012)

# known-issues.toml names these releases, so each must be a program, if only of no variant.
get_property(programs GLOBAL PROPERTY _tiebreak_program_names)
foreach(name Eigen-3.4/scalars Eigen-5.0/scalars)
  if(NOT name IN_LIST programs)
    tiebreak_add_test(scalars.cu NAME ${name} ONLY "^$")
  endif()
endforeach()
