"""Bugs that shipped, put into a compiler's headers or into a wrapper around it.

The suite's own tests then go through the real build and `tiebreak run`.
"""

import os
import shlex

import pytest
from scratch_suite import ScratchSuite, script
from symptoms import Symptoms

from tiebreak import results

HEADER = """
__device__ inline float wrong_round(float x) {{ return {float}; }}
__device__ inline double wrong_round(double x) {{ return {double}; }}
#define roundf(x) wrong_round(x)
#define round(x) wrong_round(x)
"""

ROUND_BUGS = {
    "round as floor(x + 0.5)": (
        {"float": "floorf(x + 0.5f)", "double": "floor(x + 0.5)"},
        Symptoms(
            "Rounding/round",
            failing=[
                "roundf(f32 -0x1p-1)",
                "roundf(f32 0x1.fffffep-2)",
                "roundf(f32 0x1.000002p+23)",
                "roundf(f32 -0x0p+0)",
                "roundf(f32 corners)",
                "round(f64 0x1.fffffffffffffp-2)",
                "round(f64 0x1.0000000000001p+52)",
            ],
            passing=["roundf(f32 0x1p-1)", "roundf(f32 0x1.4p+1)", "round(f64 0x1.000002p+23)"],
            confined_to=r"roundf?\(.*",
        ),
    ),
    "round with ties to even": (
        {"float": "rintf(x)", "double": "rint(x)"},
        Symptoms(
            "Rounding/round",
            failing=["roundf(f32 0x1p-1)", "roundf(f32 -0x1.1p+3)", "round(f64 0x1.4p+1)"],
            passing=["roundf(f32 0x1.fffffep-2)", "roundf(f32 0x1.fffffep+22)"],
            confined_to=r"roundf?\(f\d+ (corners|-?0x1(p-1|\.4p\+1|\.1p\+3|\.000001p\+23))\)",
        ),
    ),
    "double round through float": (
        {"float": "roundf(x)", "double": "roundf(float(x))"},
        Symptoms(
            "Rounding/round",
            failing=[
                "round(f64 0x1.fffffffffffffp-2)",
                "round(f64 0x1.000001p+23)",
                "round(f64 0x1.0000000000001p+52)",
                "round(f64 0x1.fffffffffffffp+1023)",
            ],
            passing=["round(f64 0x1.4p+1)", "roundf(f32 corners)"],
            confined_to=r"round\(f64 .*",
        ),
    ),
}


def build_and_run(scratch):
    """The exit status of `tiebreak run`, and each program's test and result."""
    scratch.build()
    status = scratch.tiebreak("run").returncode
    tests = {test.name: test for test in scratch.load().tests}
    ran = results.load(scratch.root / "results.json").tests
    return status, {result.program: (tests[result.name], result) for result in ran}


@pytest.fixture(scope="module")
def injected(tmp_path_factory):
    """An NVRTC that reads a header of ours first. While that is empty, the run is green."""
    folder = tmp_path_factory.mktemp("injected")
    header = folder / "bug.h"
    header.write_text("")
    scratch = ScratchSuite(
        folder,
        TIEBREAK_EXTRA_TESTS="",
        TIEBREAK_TESTS="/Rounding/round$",
        TIEBREAK_NVRTC_FLAGS=shlex.join(["--pre-include", str(header)]),
    )
    scratch.configure()
    assert build_and_run(scratch)[0] == 0
    return scratch, header


@pytest.mark.parametrize("bug", ROUND_BUGS)
def test_a_wrong_round_in_a_header_turns_the_run_red(injected, bug):
    scratch, header = injected
    bodies, symptoms = ROUND_BUGS[bug]
    header.write_text(HEADER.format(**bodies))

    status, ran = build_and_run(scratch)

    assert status == 1
    test, result = ran[symptoms.program]
    symptoms.assert_shown_by(test, result)
    assert {m.path for case in result.cases for m in case.mismatches} == {"literal", "opaque"}


def test_a_wrong_member_of_numeric_limits_turns_the_run_red(tmp_path):
    clang = shlex.quote(os.environ["TIEBREAK_TEST_CLANG"])
    wrapper = script(
        tmp_path / "bin/clang++",
        f'exec {clang} -U__FLT_EPSILON__ -D__FLT_EPSILON__=0x1p-24F "$@"',
    )
    scratch = ScratchSuite(
        tmp_path,
        TIEBREAK_COMPILERS="clang",
        TIEBREAK_CLANGS=wrapper,
        TIEBREAK_EXTRA_TESTS="",
        TIEBREAK_TESTS="/Limits/numeric_limits_(host|constexpr)$|/Rounding/hround",
    )
    scratch.configure()

    status, ran = build_and_run(scratch)

    assert status == 1
    symptoms = Symptoms(
        "Limits/numeric_limits_host",
        failing=["[host_limits<f32>.epsilon]()"],
        passing=["[host_limits<f64>.epsilon]()", "[host_limits<f32>.min]()"],
        confined_to=r".*<f32>\.epsilon.*",
    )
    symptoms.assert_shown_by(*ran[symptoms.program])
    _, rejected = ran["Limits/numeric_limits_constexpr"]
    assert rejected.code == "FAIL"
    errors = [line for line in rejected.compilation.diagnostics.splitlines() if "error:" in line]
    assert errors
    assert all("static assertion failed" in line and "epsilon()" in line for line in errors)
    assert ran["Rounding/hround.compile"][1].code == "PASS"
