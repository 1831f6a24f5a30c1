# Each is built only for the compilers that its self-tests need.
tiebreak_add_test(broken.cu ONLY ^nvrtc)
tiebreak_add_test(gap.cu ONLY ^nvrtc)
tiebreak_add_test(misbehave.cu ONLY ^clang)
tiebreak_add_test(right.cu ONLY "^(nvrtc|clang)")
tiebreak_add_test(sqrt.cu ONLY "^(nvrtc|clang)")
tiebreak_add_test(two_minds.cu ONLY "^(nvrtc|clang)")
tiebreak_add_test(wrong.cu ONLY ^nvrtc)
