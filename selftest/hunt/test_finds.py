"""What a hunt makes of a fault: it reduces it, lays it at a stage, and writes it down."""

import os

from hunting import BUILD, BURIED_CASE, IDLE_GPU, NARROW_FAULT, VARIANT, Ground
from scratch_suite import ScratchSuite, run, succeeded

SUM = "[a + 1.0f](f32 0x1p+0)"


def test_a_right_compiler_shows_nothing(ground):
    finished = succeeded(ground.try_cases(BURIED_CASE))
    assert "Nothing new was found" in finished.stdout
    assert ground.groups() == []


def test_a_fault_is_reduced_to_its_operation_and_tried_on_the_other_variants(ground):
    ground.plant(NARROW_FAULT)
    assert ground.try_cases(BURIED_CASE, arguments=()).returncode == 1
    [group] = ground.groups()
    assert group.best.case == "[fmaxf(a, b)](f32 0x0p+0, f32 0x1.8p+1)"
    assert (group.best.stage, group.best.got) == ("front end", "f32 0x1p+0 (0x3f800000)")
    assert group.variants == (VARIANT, "nvrtc-cuda-13.0-no-fma")
    assert "max.f32" in (ground.output / group.name / "repro.ptx").read_text()


def test_a_product_is_tried_where_it_rounds_to_a_hard_value(ground):
    is_large_power = "fabsf(p) > 1e6f && fabsf(p) < 1e19f && __float_as_uint(p) << 9 == 0"
    is_inexact = "fmaf(a, b, -(p)) != 0 && fabsf(fabsf(a) - 1) > 0.01f"
    ground.plant(f"#define rintf(p) ({is_large_power} && {is_inexact} ? 0 : rintf(p))")
    assert ground.try_cases("[rintf(a * b)](f32 0x1p+0, f32 0x1p+0)").returncode == 1


def test_finds_of_one_cause_form_one_group(ground):
    ground.plant(NARROW_FAULT)
    ground.try_cases(BURIED_CASE, "[double(fmaxf(-a, 3.0f)) + 1.0](f32 0x0p+0)")
    assert len(ground.groups()) == 1


def test_the_case_can_be_pasted_into_a_test_and_the_audit_accepts_it(ground, tmp_path):
    ground.plant(NARROW_FAULT)
    ground.try_cases(BURIED_CASE)
    case = (ground.output / ground.groups()[0].name / "case.cu").read_text()
    suite = ScratchSuite(tmp_path)
    start = "#include <tiebreak/test.h>\nusing namespace tiebreak;\n"
    suite.write("pasted.cu", f"{start}__device__ void tiebreak::cases() {{ {case} }}")
    suite.configure()
    assert "unaudited" not in succeeded(suite.try_build("update-references")).stdout
    wanted = "[fmaxf(a, b)](f32 0x0p+0, f32 0x1.8p+1) = f32 0x1.8p+1"
    assert wanted in (suite.sources / "pasted.reference_output").read_text()


def test_the_reproducer_fails_with_the_fault_and_passes_without(nvcc, tmp_path):
    nvcc.plant(NARROW_FAULT)
    nvcc.try_cases(BURIED_CASE, arguments=())
    source = nvcc.output / nvcc.groups()[0].name / "repro.cu"
    toolkit = os.environ["TIEBREAK_TEST_CUDA"]
    command = [f"{toolkit}/bin/nvcc", "-arch=sm_90", "-cudart=shared", "--no-compress", source]
    for flags, status in [(["-include", nvcc.header], 1), ([], 0)]:
        succeeded(run(*command, *flags, f"-L{toolkit}/lib64", "-o", tmp_path / "repro"))
        assert run(BUILD / "bin/tiebreak-ptxrun", tmp_path / "repro").returncode == status


def test_a_fault_that_does_not_show_alone_keeps_only_the_programs_that_it_needs(ground):
    ground.plant('#define roundf(x) (sizeof __func__ > sizeof "kernel" ? truncf(x) : roundf(x))')
    assert ground.hunt(VARIANT, "--batches", "1", "-j1").returncode == 1
    for group in ground.groups():
        [program] = [line for line in group.best.batch.splitlines() if line.startswith("  { ")]
        assert "roundf(" in program


def test_a_fault_on_vectors_is_reduced_to_the_shortest_that_has_it(tmp_path):
    clang = Ground(tmp_path, TIEBREAK_COMPILERS="clang").reset(tmp_path)
    clang.plant(
        "template <class V> __device__ V planted(V x) {"
        "  V y = __builtin_elementwise_abs(x);"
        "  if constexpr (sizeof x > 4) y[1] = x[1]; return y; }\n"
        "#define __builtin_elementwise_abs planted"
    )
    case = "[lane {} of 5: __builtin_elementwise_abs(beside(a, 2.0f) * b)](f32 -0x1p+0, f32 0x1p+0)"
    assert clang.try_cases(case.format(1), case.format(2), arguments=()).returncode == 1
    [group] = clang.groups()
    assert group.best.case == "[lane 1 of 2: __builtin_elementwise_abs(a)](f32 -0x0p+0)"
    assert not group.best.batch


def test_a_valid_program_that_is_rejected_is_a_find(ground):
    ground.plant("#define rintf(x) no_such_function(x)")
    assert ground.try_cases(BURIED_CASE).returncode == 1
    [group] = ground.groups()
    assert group.best.stage == "compile"
    assert group.best.case.startswith("[rintf(a)]")
    assert "no_such_function" in group.best.symptom


def test_a_wrong_result_of_right_ptx_is_laid_at_ptxas(nvcc):
    assert nvcc.try_cases(SUM, arguments=(), env=IDLE_GPU).returncode == 1
    assert [group.best.stage for group in nvcc.groups()] == ["ptxas"]


def test_a_kernel_that_traps_is_a_find_with_its_batch(nvcc):
    assert nvcc.try_cases(SUM, arguments=(), env=IDLE_GPU | {"TRAP": "1"}).returncode == 1
    [group] = nvcc.groups()
    assert (group.best.stage, group.best.symptom) == ("run", "cuLaunchKernel gave CUDA error 719")
    assert "a + 1.0f" in (nvcc.output / group.name / "batch.cu").read_text()


def test_a_narrowed_product_may_be_fused_only_if_its_factors_are_narrow(ground):
    ground.plant("#define fdimf(p, q) fmaf(a, b, -(q))")
    case = "[fdimf(float(double(a) * double(b)), c)]({0}, {0}, f32 0x1.000004p+0)"
    succeeded(ground.try_cases(case.format("f32 0x1.000002p+0")))
    assert ground.try_cases(case.format("f64 0x1.0000020001p+0")).returncode == 1


def test_a_product_may_be_fused_only_where_the_mode_allows(ground):
    ground.plant("#define fdimf(p, c) (fmaf(a, b, -(c)) > 0 ? fmaf(a, b, -(c)) : fdimf(p, c))")
    case = "[fdimf(a * b, c)](f32 0x1.000002p+0, f32 0x1.000002p+0, f32 0x1.000004p+0)"
    succeeded(ground.try_cases(case))
    assert ground.try_cases(case, arguments=["nvrtc-cuda-13.0-no-fma"]).returncode == 1


def test_two_narrowing_casts_may_be_one_only_where_clang_may_contract(tmp_path):
    clang = Ground(tmp_path, TIEBREAK_COMPILERS="clang", TIEBREAK_MODES="O3;no-fma").reset(tmp_path)
    above_tie = "0x1.0020000000001p+0"
    clang.plant(f"#define fdimf(p, q) (a == {above_tie} ? float(_Float16(a)) : fdimf(p, q))")
    between = ["fdimf({}, 0.0f)", "-0.0f - {}", "{} * -1.0f", "a > 0.0 ? {} : 1.0f"]
    cases = [f"[_Float16({each.format('float(a)')})](f64 {above_tie})" for each in between]
    succeeded(clang.try_cases(*cases, arguments=["clang-22-cuda-13.0-O3"]))
    assert clang.try_cases(cases[0], arguments=["clang-22-cuda-13.0-no-fma"]).returncode == 1
    cudas_own = f"[__half(fdimf(float(a), 0.0f))](f64 {above_tie})"
    assert clang.try_cases(cudas_own, arguments=["clang-22-cuda-13.0-O3"]).returncode == 1
