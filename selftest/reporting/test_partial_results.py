"""`repro` and `report` after a check-X target, or after `tiebreak test`."""

import os
from pathlib import Path

import pytest
from made_results import CLANG, NVCC, PROGRAM, Made, save, tiebreak, wrong

TEST = f"{CLANG}/{PROGRAM}"
COMMANDS = pytest.mark.parametrize("command", [["repro", TEST], ["report"]])


@COMMANDS
def test_partial_results_serve_if_there_are_no_others(tmp_path: Path, command: list[str]) -> None:
    partial = save(tmp_path / "results-partial.json", Made([wrong("opaque")], CLANG))
    ended = tiebreak(*command, root=tmp_path)
    assert ended.status == 0 and f"this reads {partial}" in ended.err


@COMMANDS
@pytest.mark.parametrize("is_later", [True, False])
def test_later_partial_results_are_named(
    tmp_path: Path, command: list[str], is_later: bool
) -> None:
    partial = save(tmp_path / "results-partial.json", Made([wrong("opaque")], NVCC))
    whole = save(tmp_path / "results.json", Made([wrong("opaque")], CLANG))
    os.utime(whole if is_later else partial, (0, 0))
    ended = tiebreak(*command, root=tmp_path)
    assert ended.status == 0 and (f"add --results {partial}" in ended.err) == is_later
    assert tiebreak(*command, "--results", whole, root=tmp_path).err == ""


@COMMANDS
def test_without_results_it_says_who_saves_them(tmp_path: Path, command: list[str]) -> None:
    ended = tiebreak(*command, root=tmp_path)
    assert ended.status == 2 and "`tiebreak test` does not" in ended.err


def test_so_it_does_for_a_test_that_the_results_lack(tmp_path: Path) -> None:
    save(tmp_path / "results.json", Made([wrong("opaque")], NVCC))
    ended = tiebreak("repro", TEST, root=tmp_path)
    assert ended.status == 2 and "`tiebreak test` does not" in ended.err
