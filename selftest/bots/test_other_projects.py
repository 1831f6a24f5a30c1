"""A project outside the checkout, which runs one of the suite's tests and some of its own."""

from pathlib import Path

import pytest
from bot_programs import FILES, known_issue
from scratch_suite import ScratchSuite, run, succeeded

from tiebreak import results

PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(Mine LANGUAGES CXX)
enable_testing()
add_custom_target(check)
include(CPack)

set(TIEBREAK_EXTRA_TESTS fp)
set(TIEBREAK_TESTS "/fp/|/Limits/std_limits_without_flag")
"""

# As in the LLVM test-suite: a main of its own, and none of our headers.
PLAIN = """\
#include <stdio.h>
__global__ void kernel(float x) { printf("%g\\n", rintf(x)); }
int main() { kernel<<<1, 1>>>(2.5f); return cudaDeviceSynchronize(); }
"""


@pytest.fixture(scope="module")
def prefix(built: ScratchSuite) -> Path:
    succeeded(run("cmake", "--install", built.root, "--prefix", built.folder / "first"))
    return (built.folder / "first").rename(built.folder / "moved préfix")


class Project:
    def __init__(self, folder: Path, built: ScratchSuite, lines: str, files: dict[str, str]):
        self.source, self.root = folder / "my projéct", folder / "build"
        (self.source / "fp").mkdir(parents=True)
        (self.source / "CMakeLists.txt").write_text(PROJECT + lines)
        for name, text in files.items():
            (self.source / "fp" / name).write_text(text)
        own = ("TIEBREAK_EXTRA_TESTS", "TIEBREAK_TESTS", "TEST_SUITE_RUN_UNDER")
        self.options = [f"-D{k}={v}" for k, v in built.options.items() if k not in own]

    def check(self, binary_dir: str, *options: str) -> dict[str, str]:
        succeeded(run("cmake", "-S", self.source, "-B", self.root, *self.options, *options))
        succeeded(run("cmake", "--build", self.root, "--target", "tiebreak-check"))
        tests = results.load(self.root / binary_dir / "results.json").tests
        assert f"Total Tests: {len(tests)}" in run("ctest", "--test-dir", self.root, "-N").stdout
        return {test.program: test.code for test in tests}


def test_find_package_after_an_install(built: ScratchSuite, prefix: Path, tmp_path: Path) -> None:
    files = {name: FILES[name] for name in ("round.cu", "round.reference_output")}
    files["CMakeLists.txt"] = "tiebreak_add_test(round.cu FLAGS -DFAULT=1)"
    files["known-issues.toml"] = known_issue("fp/round")
    project = Project(tmp_path, built, "find_package(Tiebreak 0.1 REQUIRED)\n" * 2, files)
    assert project.check("tiebreak", f"-DCMAKE_PREFIX_PATH={prefix}") == {
        "Limits/std_limits_without_flag.compile": "PASS",
        "fp/round": "XFAIL",
    }

    succeeded(run("cmake", "--install", project.root, "--prefix", tmp_path / "theirs"))
    assert not (tmp_path / "theirs").exists()

    with (project.source / "CMakeLists.txt").open("a") as file:
        file.write("tiebreak_add_test(fp/round.cu NAME never-run)\n")
    late = run("cmake", project.root)
    assert (late.returncode, "too late" in late.stdout) == (1, True)


def test_fetch_content_from_git(built: ScratchSuite, prefix: Path, tmp_path: Path) -> None:
    # Of the files as they are now: the checkout's own history may lack them, or be absent.
    repository = tmp_path / "tiebreak.git"
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    git += [f"--git-dir={repository}", "-C", str(prefix / "share/tiebreak"), "--work-tree=."]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
        succeeded(run(*git, *step))

    lines = f"""\
include(FetchContent)
FetchContent_Declare(Tiebreak GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
FetchContent_MakeAvailable(Tiebreak)
"""
    files = {"bare.cu": PLAIN, "rint.cu": PLAIN, "rint.reference_output": "2\nexit 0\n"}
    project = Project(tmp_path, built, lines, files)
    assert project.check("_deps/tiebreak-build") == {
        "Limits/std_limits_without_flag.compile": "PASS",
        "fp/bare": "PASS",
        "fp/rint": "PASS",
    }

    (project.source / "fp/rint.reference_output").write_text("3\nexit 0\n")
    assert run("ctest", "--test-dir", project.root, "-R", "fp/rint").returncode != 0
