tiebreak_add_test(contraction_pragma.ptx.cu ONLY "^clang-.*-(O3|O0)" CLANG_FLAGS -ffp-contract=fast-honor-pragmas)
