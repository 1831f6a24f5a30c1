"""Hunts of whole batches: their exit status, their ends, and their ways between machines."""

import shutil
import signal
import subprocess
from dataclasses import replace

import pytest
from hunting import BURIED_CASE, NARROW_FAULT, VARIANT
from scratch_suite import succeeded

from tiebreak.hunt import tally

APPROXIMATE_ROOT = """
__device__ inline float planted(float x) {
  asm("sqrt.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
#define sqrtf planted
"""


def test_a_batch_is_clean_and_can_be_carried(ground, tmp_path):
    kept = tmp_path / "batches"
    succeeded(ground.hunt(VARIANT, "--batches", "1", "--keep-batches", kept))
    assert "float fminf(float, float)" in (ground.output / "coverage.txt").read_text()
    ground.plant("#error nothing may be compiled")
    succeeded(ground.hunt("--run-batches", kept))
    first, second = (each.variants[VARIANT] for each in tally.read_all(ground.output))
    # What would not compile was left out on the first machine.
    assert replace(first, avoided={}) == second
    assert first.programs > 1900
    assert first.unjudged_share < 0.01


def test_a_hunt_that_is_stopped_keeps_its_finds_reduced_or_not(ground):
    ground.plant("#define fabsf(x) (x)\n")
    arguments = ["hunt", VARIANT, "-j1", "--output", ground.output]
    command = [ground.suite.root / "bin/tiebreak", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as hunt:
        assert any(line.startswith("New on") for line in hunt.stdout)
        hunt.send_signal(signal.SIGTERM)
        assert "New groups of finds" in hunt.stdout.read()
    assert hunt.returncode == 1
    assert "fabsf(" in (ground.output / "summary.txt").read_text()
    [stopped] = tally.read_all(ground.output)
    assert len(stopped.unreduced) > 0
    assert (ground.output / "unreduced.txt").read_text().splitlines() == list(stopped.unreduced)


def test_the_finds_of_two_machines_merge(ground, tmp_path):
    ground.plant(NARROW_FAULT)
    for name, variant in (("one", VARIANT), ("two", "nvrtc-cuda-13.0-no-fma")):
        ground.try_cases(BURIED_CASE, arguments=[variant])
        shutil.move(ground.output, tmp_path / name)
    for _ in range(2):
        assert ground.hunt("--merge", tmp_path / "one", tmp_path / "two").returncode == 1
    [group] = ground.groups()
    assert len(group.variants) == len(list(tally.read_all(ground.output))) == 2


def test_a_hunt_that_cannot_judge_is_not_green(ground):
    ground.plant("#define rintf(x) (__prof_trigger(0), rintf(x))\n")
    finished = ground.try_cases(BURIED_CASE, "[-a](f32 0x0p+0)")
    assert finished.returncode == 2
    assert "unsupported instruction pmevent" in finished.stdout


def test_a_compiler_that_compiles_nothing_cannot_be_hunted(ground):
    ground.plant("#error broken")
    finished = ground.hunt(VARIANT)
    assert (finished.returncode, ground.groups()) == (2, [])
    assert f"cannot hunt on {VARIANT}: " in finished.stdout


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["nvrtc-cuda-13.0-03"], {}, f"the nearest is {VARIANT}"),
        (["--minutes", "0"], {}, "--minutes is 0.0"),
        (["--seed", "-1"], {}, "--seed is -1"),
        (["--merge", "/nowhere"], {}, "/nowhere is not the output of a hunt"),
        (["--run-batches", "/nowhere"], {}, "/nowhere holds no batches"),
        ([], {"TIEBREAK_DEVICE": "none"}, "a hunt must run its programs"),
    ],
)
def test_bad_input_is_named(ground, arguments, env, message):
    finished = ground.hunt(*arguments, env=env)
    assert (finished.returncode, message in finished.stdout) == (2, True), finished.stdout


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("[a +](f32 0x0p+0)", "expected an operand"),
        ("[__builtin_elementwise_fma(a, a, a)](f32 0x0p+0)", "may not be valid here"),
        ("[sqrtf(a)](f32 0x1p+1)", "depends on an approximate instruction"),
    ],
)
def test_a_case_that_cannot_be_tried_is_neither_a_find_nor_right(ground, case, reason):
    ground.plant(APPROXIMATE_ROOT)
    finished = ground.try_cases(case, "[-a](f32 0x0p+0)")
    assert (finished.returncode, ground.groups()) == (2, [])
    assert f"cannot try {case} on {VARIANT}: " in finished.stdout
    assert "Nothing new" not in ground.try_cases(case).stdout
    assert reason in finished.stdout


def test_cases_that_the_time_did_not_reach_are_not_right(ground):
    cases = [f"[a + {number}.0f](f32 0x0p+0)" for number in range(1000)]
    finished = ground.try_cases(*cases, arguments=[VARIANT, "--minutes", "0.001"])
    assert finished.returncode == 2
