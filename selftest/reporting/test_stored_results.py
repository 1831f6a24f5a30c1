"""format_1_h200.json is part of a real run, with shorter paths. Every release must read it."""

import json
import shutil
from pathlib import Path

import pytest
from made_results import CLANG, NVCC, tiebreak

STORED = Path(__file__).with_name("format_1_h200.json")


def differing(old: str, new: str, kind: str) -> set[str]:
    ended = tiebreak("compare", old, new, "--results", STORED, "--format", "json")
    return {d["program"] for d in json.loads(ended.out)["differences"] if d["kind"] == kind}


def test_where_clang_22_and_nvcc_disagree() -> None:
    faults = {"Conversions/int128", "Math/nan.compile", "Math/overloads"}
    assert differing(NVCC, CLANG, "regression") == faults
    assert differing(NVCC, CLANG, "fix") == {"Rounding/lround_lrint"}
    allowed = {"Limits/constexpr_cudart_inf.compile", "MinMax/fmin_fmax"}
    assert differing(NVCC, CLANG, "allowed") == allowed


def test_what_clang_23_fixed() -> None:
    fixed = {"Conversions/int128", "Math/builtin_modf.compile"}
    assert differing(CLANG, "clang-23-cuda-13.0-O3", "fix") == fixed


def test_a_reproducer() -> None:
    text = tiebreak("repro", "ptxas-folds-half-plus-ulp", "--results", STORED).out
    assert "double a = 0x1.0000000000001p-1;\n  *result = lrint(a);" in text
    assert "NVIDIA H200" in text and "V13.0.88" in text


def test_it_is_its_own_baseline_and_makes_a_report(tmp_path: Path) -> None:
    shutil.copy(STORED, tmp_path / "results.json")
    assert tiebreak("compare", STORED, tmp_path / "results.json").status == 0
    assert tiebreak("report", root=tmp_path).status == 0
    assert "NVIDIA H200" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("command", [("report", "--results"), ("merge",)])
def test_no_command_writes_over_its_input(tmp_path, command) -> None:
    stored = Path(shutil.copy(STORED, tmp_path / "results.json"))
    ended = tiebreak(*command, stored, "--output", stored)
    assert ended.status == 2 and "would replace an input" in ended.err
    assert stored.read_bytes() == STORED.read_bytes()
