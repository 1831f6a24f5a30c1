"""`tiebreak findings`, with no build tree."""

import json
from typing import Any

import pytest
from made_findings import FINDING, MadeFindings
from made_results import tiebreak


def nvcc(*releases: str) -> list[str]:
    return [f"nvcc-cuda-{release}-O3" for release in releases]


@pytest.fixture(autouse=True)
def faults(made: MadeFindings) -> None:
    every, by_nvcc = nvcc("12.6", "13.0", "13.5"), 'compiler = "nvcc"\n'
    made.issue("hazard", by_nvcc, bad=every)
    made.finding("hazard", FINDING.replace("wrong-value", "hazard"))
    made.issue("own", by_nvcc, bad=every)
    made.issue("old", by_nvcc + 'cuda = "<13"', bad=every[:1], good=every[1:])
    made.finding("old", FINDING.replace("wrong-value", "crash"))
    made.issue(
        "new", by_nvcc + 'cuda = ">=13"', bad=every[1:], good=[every[0], f"{every[1]}-sm_75"]
    )
    made.finding("new")
    made.issue(
        "ptxas",
        by_nvcc + 'stage = "ptxas"\nmodes = "O3"',
        bad=[*every, f"{every[1]}-sm_89@sm_90"],
        good=["nvcc-cuda-12.0-O0"],
        only_on_cpu=[f"{every[1]}-sm_89"],
    )
    made.finding("ptxas", f'same_cause_as = "new"\n{FINDING}')
    clangs = ["clang-19-cuda-12.6-O3", "clang-22-cuda-12.6-O3", "clang-22-cuda-13.0-O3"]
    affects = 'compiler = "clang"\nversion = ">=22"\ncuda = "<13"'
    made.issue("clang", affects, bad=clangs[1:2], good=[*clangs[::2], "clang-22-cuda-13.0-O0"])
    made.finding("clang")


def listed(*arguments: str) -> Any:
    return json.loads(tiebreak("findings", "--format", "json", *arguments).out)


def caveats(*arguments: str) -> dict[str, str]:
    return {each["id"]: each["caveat"] for each in listed("--toolchain", *arguments)["findings"]}


def test_the_worst_come_first_and_causes_are_counted() -> None:
    assert list(caveats("nvcc-12.6").items()) == [
        (n, "") for n in ("ptxas", "old", "own", "hazard")
    ]
    text = tiebreak("findings", "--toolchain", "nvcc-13.0").out
    assert "It has: 1 defect (and 1 hazard, 1 issue without a class)" in text
    assert "Workaround: Add a half, and take <the floor>." in text
    assert list(caveats("nvcc-12.6", "--class", "defect")) == ["ptxas", "old"]
    markdown = tiebreak("findings", "--toolchain", "nvcc-13.0", "--format", "markdown").out
    assert r"  - Workaround: Add a half, and take \<the floor\>." in markdown


def test_what_was_not_tested_is_labelled() -> None:
    assert (
        caveats("nvcc-13.0", "--arch", "sm_89")["ptxas"] == "a fault of ptxas, seen only for sm_90"
    )
    assert caveats("nvcc-13.1")["new"] == "seen only with CUDA 13.0, 13.5"
    assert "nvcc 13.1 has never been tested" in tiebreak("findings", "--toolchain", "nvcc-13.1").out
    assert listed("--toolchain", "nvcc-13.0")["notes"] == []


def test_a_set_up_that_was_seen_to_be_right_does_not_have_it() -> None:
    assert "new" not in caveats("nvcc-13.0", "--arch", "sm_75")
    assert "ptxas" not in caveats("nvcc-13.0", "--mode", "O0")


def test_clang_has_a_toolkit() -> None:
    assert caveats("clang-22-cuda-12.6") == {"clang": ""}
    assert tiebreak("findings", "--toolchain", "clang-22").out.splitlines() == [
        "clang 22 on CUDA 13.0, for sm_90, at O3",
        "  It has: 0 defects",
    ]


def test_a_move() -> None:
    move = listed("--toolchain", "nvcc-12.6", "--to", "nvcc-13.5")
    assert {key: [each["id"] for each in move[key]] for key in move["defects"]} == {
        "comes": ["new"],
        "goes": ["old"],
        "stays": ["ptxas", "own", "hazard"],
    }


@pytest.mark.parametrize(
    ("outcome", "case", "is_regression"),
    [("skipped", "g()", True), ("skipped", "f()", False), ("unsupported", "(program)", False)],
)
def test_a_regression_needs_a_case_that_was_right(
    made: MadeFindings, outcome: str, case: str, is_regression: bool
) -> None:
    with (made.root / "SingleSource/pins/new.toml").open("a") as file:
        file.write(f'\n[[pin]]\noutcome = "{outcome}"\nreason = "No."\ncases = "{case}"\n')
        file.write(f"variants = {json.dumps(nvcc('12.6'))}\n")
    move = ("--toolchain", "nvcc-12.6", "--to", "nvcc-13.5")
    assert [each["regression"] for each in listed(*move)["comes"]] == [is_regression]
    text = tiebreak("findings", *move).out
    assert ("new (REGRESSION, wrong value)" in text) == is_regression
    assert ("What comes: 1 defect; 1 marked REGRESSION" in text) == is_regression
    assert (
        "(REGRESSION, " in tiebreak("findings", *move, "--format=markdown").out
    ) == is_regression


def test_an_untested_version_has_no_regression() -> None:
    [comes] = listed("--toolchain", "nvcc-12.5", "--to", "nvcc-13.5")["comes"]
    assert not comes["regression"]


def test_the_page_explains_the_libraries_before_its_index() -> None:
    opening = " ".join(tiebreak("findings").out.partition("| Finding")[0].split())
    assert "CCCL, the CUDA Core Compute Libraries" in opening and "libcu++, which is" in opening


def test_the_page_opens_with_an_index() -> None:
    page = tiebreak("findings").out
    assert "has found 3 defects (and 1 hazard, 1 issue without a class)" in page
    assert [line for line in page.partition("\n## ")[0].splitlines() if line[:3] == "| ["] == [
        "| [Title of new](#title-of-new) | wrong value | nvcc | CUDA 13.0 |  |",
        "| [Title of ptxas](#title-of-ptxas) | wrong value (a further symptom) | nvcc | CUDA ≤12.6 |  |",  # noqa: E501
        "| [Title of clang](#title-of-clang) | wrong value | clang | clang 22 | CUDA 13.0 |",
        "| [Title of old](#title-of-old) | crash or rejection | nvcc | CUDA ≤12.6 | CUDA 13.0 |",
        "| [Title of own](#title-of-own) | no class | nvcc | CUDA ≤12.6 |  |",
        "| [Title of hazard](#title-of-hazard) | hazard | nvcc | CUDA ≤12.6 |  |",
    ]
    assert "nvcc with CUDA 12.6 (tested from 12.6, so it may be older; gone in 13.0)" in page
    assert "nvcc with CUDA 13.0 to 13.5 (not in 12.6; no fix seen)" in page


def test_clang_is_not_said_to_lack_a_fix_that_a_toolkit_brings(made) -> None:
    affects = 'compiler = "clang"\ncuda = "<13.1"\nstage = "ptxas"'
    made.issue("below", affects, bad=["clang-22-cuda-13.0-O3"], good=["clang-22-cuda-13.2-O3"])
    section = tiebreak("findings").out.rpartition("# Title of below")[2].partition("\n#")[0]
    assert "clang with CUDA 13.0 (tested from 13.0, so it may be older; gone in 13.2)" in section
    assert "no fix seen" not in section


def test_an_update_that_mends_a_fault_ends_its_history(made) -> None:
    affects = 'compiler = "nvcc"\ncuda = "<13.5.79"'
    made.issue("update", affects, bad=nvcc("13.2"), good=nvcc("13.5"))
    assert "13.2 (tested from 13.2, so it may be older; gone in 13.5)" in tiebreak("findings").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--toolchain", "gcc-12"], "no toolchain's name, unlike nvcc-13.0"),
        (["--toolchain", ""], "no toolchain's name"),
        (["--toolchain", "nvcc-13.0", "--arch", "89"], "no target"),
        (["--toolchain", "nvcc-13.0", "--mode", "O2"], "invalid choice"),
        (["--arch", "sm_89"], "--arch needs --toolchain"),
    ],
)
def test_bad_input(arguments: list[str], message: str) -> None:
    ended = tiebreak("findings", *arguments)
    assert (ended.status, ended.out) == (2, "") and message in ended.err
