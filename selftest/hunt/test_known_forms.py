"""A known issue explains the wrong results that it gives, and no others."""

import pytest
from hunting import BURIED_CASE, IDLE_GPU, NARROW_FAULT, VARIANT
from scratch_suite import succeeded

ISSUE = """format = 2
[[issue]]
id = "planted"
title = "A title"
reason = "A reason"
[[issue.affects]]
test = "Rounding/round"
compiler = "nvrtc"
modes = "O3"
cases = "roundf(*)"
"""
FORM = """format = 1

[[form]]
issue = "planted"
of = "{fminf|fmaxf}(a, b)"
when = "a == 0 && b == 3"
gives = "1"
"""


@pytest.fixture
def known(ground):
    ground.plant(NARROW_FAULT)
    ground.suite.write("known-issues.toml", ISSUE)
    ground.suite.write("known-forms.toml", FORM.replace("\n", "\r\n"))
    return ground


def test_a_known_fault_is_counted_and_is_nothing_new(known):
    assert "planted, in 1 program\n" in succeeded(known.try_cases(BURIED_CASE)).stdout


def test_it_is_new_once_forgotten_and_on_a_variant_that_the_issue_does_not_name(known):
    forgotten = known.try_cases(BURIED_CASE, arguments=[VARIANT, "--forget-known"])
    assert (forgotten.returncode, "the known issue planted\n" in forgotten.stdout) == (1, True)
    assert known.try_cases(BURIED_CASE, arguments=["nvrtc-cuda-13.0-no-fma"]).returncode == 1


def test_a_hunt_that_forgets_says_what_it_has_not_found_again(known):
    options = {"arguments": [VARIANT, "--forget-known"]}
    assert "  not planted\n" in known.try_cases("[a](i32 0)", **options).stdout
    shown = known.try_cases(BURIED_CASE, **options).stdout
    assert ("found again: 1 of " in shown, "not planted" in shown) == (True, False)


def test_a_find_of_one_variant_may_be_a_known_issue_of_another(known):
    known.plant("#define rintf(x) 1.0f\n")
    form = 'format = 1\n[[form]]\nissue = "planted"\nof = "rintf(a)"\ngives = "1"\n'
    known.suite.write("known-forms.toml", form)
    # The time is up before the variant that the issue names has a batch.
    variants = ["nvrtc-cuda-13.0-no-fma", VARIANT]
    shown = known.hunt(*variants, "--forget-known", "--minutes", "0.02", "-j1").stdout
    assert ("found again: " in shown, "not planted" in shown) == (True, False)


def test_a_form_that_spreads_explains_the_operations_around_its_match(known):
    known.plant("#define rintf(x) fabsf(rintf(x))\n")
    form = 'format = 1\n[[form]]\nissue = "planted"\nof = "c ? a : b"\nwhen = "x == 0"\n'
    known.suite.write("known-forms.toml", form + 'gives = "-x"\nspreads = true\n')
    shown = succeeded(known.try_cases("[rintf(a ? -0.25f : 1.0f)](bool true)")).stdout
    assert "planted, in 1 program\n" in shown
    assert known.try_cases("[rintf(a ? -2.0f : 1.0f)](bool true)").returncode == 1
    assert known.try_cases("[rintf((a ? 1.0f : 2.0f) * b)](bool true, f32 -0x1p-2)").returncode == 1


@pytest.mark.parametrize(
    ("name", "any_spelling", "status"),
    [("__builtin_fmax", "true", 0), ("__builtin_fmax", "false", 1), ("__hmin", "true", 1)],
)
def test_a_form_may_take_other_spellings_but_no_other_operation(known, name, any_spelling, status):
    form = FORM.replace("{fminf|fmaxf}", name) + f"any_spelling = {any_spelling}\n"
    known.suite.write("known-forms.toml", form)
    assert known.try_cases(BURIED_CASE).returncode == status


def test_a_part_that_a_form_repeats_may_be_one_constant_in_two_spellings(known):
    known.suite.write("known-forms.toml", FORM.replace("{fminf|fmaxf}(a, b)", "fmaxf(a * b, b)"))
    case = "[fmaxf(a * with_bits<float>({}), 3.0f)](f32 0x0p+0)"
    succeeded(known.try_cases(case.format("0x40400000")))
    assert known.try_cases(case.format("0x40800000")).returncode == 1


def test_a_fault_of_a_folder_does_not_explain_one_at_run_time(known):
    known.suite.write("known-forms.toml", FORM + 'constant = "b"\n')
    succeeded(known.try_cases(BURIED_CASE))
    assert known.try_cases("[fmaxf(a, b)](f32 0x0p+0, f32 0x1.8p+1)").returncode == 1


def test_only_the_literals_that_nvrtc_rejects_are_left_out(ground):
    finished = ground.try_cases("[inexact(0.1f)]()", "[inexact(0x1.8p-149f)]()")
    assert "nvrtc-rejects-tiny-literals, in 1 program\n" in succeeded(finished).stdout


def test_another_wrong_value_of_the_same_case_is_new(known):
    known.plant(NARROW_FAULT.replace("? 1 :", "? 2 :"))
    assert known.try_cases(BURIED_CASE).returncode == 1


def test_another_fault_in_the_same_program_is_new(known):
    known.plant(NARROW_FAULT + "#define fabsf(x) (x)\n")
    assert known.try_cases(BURIED_CASE).returncode == 1
    assert [group.best.case for group in known.groups()] == ["[fabsf(a)](f32 -0x0p+0)"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"planted"', '"plante"', "no known issue 'plante'; the nearest is planted"),
        ("fmaxf", "fmaxx", "a form of planted, fmaxx(a, b): no rule for fmaxx"),
        ('"1"', '"c"', "c is not in the pattern"),
        ("gives", 'constant = "d"\ngives', "d is not in the pattern"),
        ("gives", "give", "unknown key 'give'"),
        ("format = 1", "format = 7", "has format 7"),
    ],
)
def test_a_mistake_in_a_form_is_named(known, old, new, message):
    known.suite.write("known-forms.toml", FORM.replace(old, new))
    finished = known.try_cases(BURIED_CASE)
    assert (finished.returncode, message in finished.stdout) == (2, True), finished.stdout


def test_a_form_that_may_give_anything_leaves_its_results_unjudged(known):
    known.suite.write("known-forms.toml", FORM.replace('gives = "1"', ""))
    assert "were not judged: a fault that is already" in known.try_cases(BURIED_CASE).stdout


def test_a_fault_of_ptxas_does_not_explain_wrong_ptx(nvcc):
    nvcc.plant("#define fabsf(x) ((x) != (x) ? (x) : 0.0f)\n")
    nvcc.suite.write("known-issues.toml", ISSUE + 'stage = "ptxas"\n')
    form = 'format = 1\n[[form]]\nissue = "planted"\nof = "{fabsf|rintf}(a)"\ngives = "0"\n'
    nvcc.suite.write("known-forms.toml", form)
    succeeded(nvcc.try_cases("[rintf(2.0f)]()", arguments=(), env=IDLE_GPU))
    assert nvcc.try_cases("[fabsf(2.0f)]()", arguments=(), env=IDLE_GPU).returncode == 1
