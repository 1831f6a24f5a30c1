"""What oracles.cpp measures on the host, and the table of bounds against the programs."""

import os
import re
from pathlib import Path

import pytest
from scratch_suite import SOURCE_DIR, run, succeeded


@pytest.fixture(scope="module")
def figures():
    program = Path(os.environ["TIEBREAK_BUILD_DIR"], "bin/tiebreak-sweep-oracles")
    lines = succeeded(run(program)).stdout.splitlines()
    return {name: float(number) for name, number in map(str.split, lines)}


def test_shortcuts_confirm_the_models_result_and_no_other(figures):
    assert figures["runs_with_shortcut"] > 0.95 * figures["runs"] > 0
    assert figures["wrong_confirmed"] == 0
    assert figures["right_doubted"] == 0


def test_samples_land_on_ties_edges_and_cancellation(figures):
    shares = {name: share for name, share in figures.items() if re.match("f32|f64|i64", name)}
    assert len(shares) > 20
    # Of 2^30 samples, that is half a million.
    assert {name for name, share in shares.items() if share < 1 / 2000} == set()


def test_every_documented_bound_has_a_sweep():
    folder = SOURCE_DIR / "SingleSource/Sweeps"
    rows = re.findall(r'^  \{"(\w+)", *(\w+),', (folder / "bounds.h").read_text(), re.MULTILINE)
    references = "".join(path.read_text() for path in folder.glob("*_accuracy.reference_output"))
    swept = re.findall(r"^(\w+)\S*?\((\w+) ", references, re.MULTILINE)
    assert len(rows) > 150
    assert sorted(rows) == sorted(swept)
