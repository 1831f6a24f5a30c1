# Sweeps know the default mode's results, and without an optimiser they would take hours.
foreach(
  name
  float_exact
  half_exact
  sampled_exact
  float_accuracy
  half_accuracy
  double_accuracy
)
  tiebreak_add_test(
    ${name}.cu
    ONLY "-(O3|no-fma)(-|$)"
    LABELS sweep
    NVRTC_HOST "${Tiebreak_SOURCE_DIR}/tools/nvrtc/run_sweeps.cpp"
  )
endforeach()
