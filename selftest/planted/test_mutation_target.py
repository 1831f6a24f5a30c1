"""The target `mutation`, on a program that is weak on purpose."""

import sys

import pytest
from scratch_suite import SOURCE_DIR, ScratchSuite, run

WEAK = """
#include <tiebreak/test.h>
using namespace tiebreak;

__device__ TIEBREAK_OUTLINE float far_ceil(float x) { return ceilf(x); }

__device__ void tiebreak::cases() {
  check_opaque(OP(float(float, float), fminf), 1, 2) == 1;
  check_opaque(OP(float(float, float), __fdividef), 1, 3) == within(1, 0x1.555556p-2);
  check_opaque(OP(float(float), sqrtf), -1) == same_bits(bits(0x7fffffff));
  const auto fused = OP(double(double, double, double), fma);
  check_opaque(fused, above(1), above(1), -1 - 0x1p-51) == 0x1p-104;
  grid(OP(float(float), far_ceil), MODEL(model::round_to_integral(a, Rounding::up)), corners);
}
"""

SURVIVORS = [
    "div.approx.f32 -> div.approx.ftz.f32",
    "fma.rn.f64 -> fma.rm.f64",
    "fma.rn.f64 -> fma.rp.f64",
    "fma.rn.f64 -> fma.rz.f64",
    "min.f32 -> min.NaN.f32",
    "min.f32 -> min.ftz.f32",
    "sqrt.rn.f32 -> sqrt.rm.f32",
    "sqrt.rn.f32 -> sqrt.rn.ftz.f32",
    "sqrt.rn.f32 -> sqrt.rp.f32",
    "sqrt.rn.f32 -> sqrt.rz.f32",
    "sqrt.rn.f32 -> widened",  # although the case demands the very bits of its NaN
]
EXPLAINED = """
[[inexact]]
reason = "This is a self-test."
mutants = ['div.* -> div.*', 'fma.* -> fma.*', 'min.f32 -> min.*', 'sqrt.*']
"""


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    scratch = ScratchSuite(tmp_path_factory.mktemp("mutation"))
    scratch.write("weak.cu", WEAK)
    scratch.configure()
    scratch.build()
    executor = scratch.load().ptxrun.path
    printed = run(executor, *scratch.test("weak").command).stdout.splitlines()
    wanted = [line for line in printed if not line.startswith("#")]
    scratch.write("weak.reference_output", "\n".join([*wanted, "exit 0"]))
    return scratch


def mutate(scratch, explanations):
    file = scratch.folder / "explanations.toml"
    file.write_text(explanations, newline="")
    command = [sys.executable, "-m", "tiebreak.mutation", scratch.root, file]
    return run(*command, env={"PYTHONPATH": str(SOURCE_DIR / "python")})


def lines_of(finished, prefix):
    lines = finished.stdout.splitlines()
    return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]


def test_the_target_fails_and_records_what_killed_each_mutant(scratch):
    finished = scratch.try_build("mutation")

    assert finished.returncode
    assert "min.f32 -> min.NaN.f32 (in scratch/weak)" in lines_of(finished, "UNEXPLAINED: ")
    lines = (scratch.root / "mutation.txt").read_text().splitlines()
    fates = dict(line.split("\t") for line in lines)
    assert [mutant for mutant, fate in fates.items() if fate == "survived"] == SURVIVORS
    assert fates["min.f32 -> max.f32"].endswith("/scratch/weak: fminf(f32 0x1p+0, f32 0x1p+1)")
    # The quotient depends on an approximate instruction, but no choice makes it right.
    assert "weak: __fdividef(" in fates["div.approx.f32 -> swapped"]
    assert "weak: fma(f64 " in fates["fma.rn.f64 -> unfused"]
    # A grid that reaches the instruction only through a call is not left out.
    assert fates["cvt.rpi.f32.f32 -> cvt.rpi.ftz.f32.f32"].endswith("far_ceil(f32 corners)")


def test_explained_survivors_are_listed_and_pass(scratch):
    finished = mutate(scratch, "\ufeff" + EXPLAINED.replace("\n", "\r\n"))

    assert finished.returncode == 0, finished.stdout
    assert lines_of(finished, "inexact: ") == SURVIVORS


def test_a_wrong_result_is_planted_in_the_case_that_needs_a_gpu(scratch):
    assert (
        "1 wrong results in excused cases (1 needs-gpu): 0 escaped"
        in mutate(scratch, EXPLAINED).stdout
    )


def test_one_unexplained_survivor_fails(scratch):
    finished = mutate(scratch, EXPLAINED.replace("-> min.*", "-> min.NaN.*"))

    assert finished.returncode == 1
    assert lines_of(finished, "UNEXPLAINED: ") == ["min.f32 -> min.ftz.f32 (in scratch/weak)"]


def test_an_explanation_of_nothing_or_of_a_killed_mutant_fails(scratch):
    stale = "[[equivalent]]\nreason = 'None.'\nmutants = ['rcp.*', 'min.f32 -> max.f32']\n"
    finished = mutate(scratch, EXPLAINED + stale)

    assert finished.returncode == 1
    of_nothing, of_killed = lines_of(finished, "STALE: ")
    assert of_nothing == "'rcp.*' names no mutant"
    assert "names min.f32 -> max.f32, which is killed by " in of_killed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[equivalent]]\nmutants = ['add.*']", "reason is missing"),
        ("[[equivalent]]\nmutants = ['add.*']\nreason = ' '", "must not be empty"),
        ("[[equivalent]]\nmutants = ['(']\nreason = 'None.'", "'(' is no regular expression"),
        ("[[equivalent]", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_explanations_gets_one_line(scratch, text, cause):
    finished = mutate(scratch, text)

    assert finished.returncode == 2
    [line] = finished.stdout.splitlines()
    assert cause in line


def test_a_test_that_is_red_anyway_kills_nothing(scratch):
    reference = scratch.test("weak").reference
    right = reference.read_text()
    reference.write_text(right.replace("fminf", "fmaxf"))
    try:
        finished = mutate(scratch, EXPLAINED)
    finally:
        reference.write_text(right)

    assert finished.returncode == 2
    assert "scratch/weak is FAIL before any mutation" in finished.stdout
    assert not (scratch.root / "mutation.txt").exists()
