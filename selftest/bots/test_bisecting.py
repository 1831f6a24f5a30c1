"""`tiebreak bisect`, with scripts around the real clang in place of freshly built ones."""

import os
import shlex
from pathlib import Path

import pytest
from bot_programs import FAULTY_CASE, RIGHT_CASE, known_issue
from scratch_suite import ScratchSuite, run, script, succeeded

CLANG = shlex.quote(os.environ["TIEBREAK_TEST_CLANG"])
GOOD = f'exec {CLANG} "$@"'
FAULTY = f'exec {CLANG} -DFAULT=1 "$@"'


def name(built: ScratchSuite, program: str) -> str:
    return built.test(program, "clang").name


def test_git_finds_the_commit_and_steps_over_one_that_does_not_build(
    built: ScratchSuite, tmp_path: Path
) -> None:
    def git(*arguments: str | Path) -> str:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return succeeded(run("git", "-C", tmp_path, *identity, *arguments)).stdout

    git("init")
    for subject, body in enumerate([GOOD, GOOD, "unbuildable", GOOD, FAULTY, FAULTY]):
        script(tmp_path / "source", f"# {subject}\n{body}")
        git("add", "source")
        git("commit", "-m", f"Commit {subject}")
    git("bisect", "start", "HEAD", "HEAD~5")
    log = git(
        *("bisect", "run", built.root / "bin/tiebreak", "bisect"),
        *("--build", "! grep -q unbuildable source && cp source 'my clang'"),
        *("./my clang", name(built, "round")),
    )
    assert "untestable: the command of --build failed" in log
    assert f"wrong value: {FAULTY_CASE}" in log
    assert git("log", "-1", "--format=%s", "bisect/bad") == "Commit 4\n"
    # The tree's own build is left as it was.
    succeeded(built.tiebreak("test", name(built, "round")))


@pytest.mark.parametrize(
    ("clang", "arguments", "status", "message"),
    [
        (FAULTY, ["round", RIGHT_CASE], 0, "is right"),
        (f'exec {CLANG} -DFAULT=x "$@"', ["round", "*"], 125, "undeclared identifier"),
        (FAULTY, ["accepted.compile", "--find-fix"], 0, "is wrong: error: no libcall"),
        (GOOD, ["accepted.compile", "--find-fix"], 1, "is right"),
        ("kill -SEGV $$", ["round"], 125, "unusable: clang was killed by SIGSEGV"),
        ("exit 0", ["round"], 125, "unusable"),
        ("echo 'error: no NVPTX' >&2; exit 1", ["accepted.compile", "--find-fix"], 125, "NVPTX"),
        (None, ["round"], 125, "No such file"),
    ],
)
def test_the_exit_status(
    built: ScratchSuite,
    tmp_path: Path,
    clang: str | None,
    arguments: list[str],
    status: int,
    message: str,
) -> None:
    if clang:
        script(tmp_path / "clang", clang)
    program, *rest = arguments
    finished = built.tiebreak("bisect", tmp_path / "clang", name(built, program), *rest)
    assert message in finished.stdout
    assert finished.returncode == status


def test_a_known_fault_needs_a_case_and_is_not_excused(built: ScratchSuite, tmp_path: Path) -> None:
    command = ["bisect", str(script(tmp_path / "clang", FAULTY)), name(built, "round")]
    issues = built.write("known-issues.toml", known_issue("scratch/round"))
    try:
        refused = built.tiebreak(*command)
        assert (refused.returncode, "name a case" in refused.stdout) == (128, True)
        judged = built.tiebreak(*command, "*(f32 0x1p+0)")
        assert judged.returncode == 1
        assert f"{FAULTY_CASE}, literal: got f32 0x1p+1" in judged.stdout
    finally:
        issues.unlink()


def test_a_mistake_stops_git_instead_of_blaming_a_commit(built: ScratchSuite) -> None:
    test = name(built, "round")
    for arguments in (["round"], [test, "no such case"], [test, "--no-such-option"], []):
        finished = built.tiebreak("bisect", "clang++", *arguments)
        assert finished.returncode == 128, finished.stdout
        assert "Traceback" not in finished.stdout
