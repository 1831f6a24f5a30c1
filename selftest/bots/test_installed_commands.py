"""The commands, wherever Tiebreak has been put: each must do what the checkout's does."""

import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from bot_programs import FILES
from scratch_suite import SOURCE_DIR, Finished, ScratchSuite, run, script, succeeded

from tiebreak import results
from tiebreak.build import suite

QUESTIONS = (
    ("findings", "--toolchain", "nvcc-12.6", "--to", "nvcc-13.5"),
    ("repro", "nvrtc-rejects-tiny-literals", "--format", "markdown"),
)
NO_PYTHON_PATH = {"PYTHONPATH": ""}


def require_the_same_answers(launcher: Path, env: dict[str, str] = NO_PYTHON_PATH) -> None:
    for question in QUESTIONS:
        ours = succeeded(run(SOURCE_DIR / "tiebreak", *question)).stdout
        assert succeeded(run(launcher, *question, env=env)).stdout == ours


def test_after_cmake_install(built: ScratchSuite, tmp_path: Path) -> None:
    succeeded(run("cmake", "--install", built.root, "--prefix", tmp_path / "first"))
    prefix = (tmp_path / "first").rename(tmp_path / "moved préfix")
    require_the_same_answers(prefix / "bin/tiebreak")


def test_in_the_archive(built: ScratchSuite, tmp_path: Path) -> None:
    built.build("package")
    succeeded(run("tar", "-xf", built.root / "tiebreak-suite.tar.xz", "-C", tmp_path))
    require_the_same_answers(tmp_path / "tiebreak-suite/bin/tiebreak")


def copy_of_sources(copy: Path) -> Path:
    """Of the files as they are now: the checkout's own history may lack them, or be absent."""
    ignored = shutil.ignore_patterns("__pycache__")
    for name in (
        "python",
        "cmake",
        "include",
        "lib",
        "tools",
        "findings",
        "SingleSource",
        "External",
    ):
        shutil.copytree(SOURCE_DIR / name, copy / name, ignore=ignored)
    for file in filter(Path.is_file, SOURCE_DIR.glob("[!.]*")):
        shutil.copy(file, copy)
    return copy


def pip_install(source: str | Path, target: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    succeeded(run(*pip, "--no-compile", "--target", target, source))


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """What pip installs from a git URL. The repository is gone afterwards."""
    folder = tmp_path_factory.mktemp("pip")
    repository, target = copy_of_sources(folder / "repository"), folder / "site"
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-C", repository]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
        succeeded(run(*git, *step))

    pip_install(f"git+{repository.as_uri()}", target)
    shutil.rmtree(repository)
    return target


def contents(folder: Path) -> dict[Path, tuple[bytes, bool]]:
    return {
        path.relative_to(folder): (path.read_bytes(), bool(path.stat().st_mode & 0o100))
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def from_pip(site: Path, *arguments: str | Path, **env: str) -> Finished:
    # As a virtual environment has it: on this Python's path, and not on that of its children.
    start = f"import runpy, sys; sys.path[0] = {str(site)!r}; "
    start += f"runpy.run_path({str(site / 'bin/tiebreak')!r}, run_name='__main__')"
    return run(sys.executable, "-B", "-c", start, *arguments, env=NO_PYTHON_PATH | env)


def test_after_pip_install_from_git(site: Path) -> None:
    require_the_same_answers(
        site / "bin/tiebreak", {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    )


def test_pip_leaves_a_checkouts_build_folder_alone(tmp_path: Path) -> None:
    checkout, target = copy_of_sources(tmp_path / "checkout"), tmp_path / "site"
    (stray := checkout / "build/lib/ptxrun/libcudart.so.13").parent.mkdir(parents=True)
    stray.touch()
    pip_install(checkout, target)
    assert (target / "tiebreak/data/CMakeLists.txt").exists()
    assert not (target / "ptxrun").exists()
    assert [path for path in (checkout / "build").rglob("*") if path.is_file()] == [stray]


def test_check_after_pip_install(
    site: Path, built: ScratchSuite, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fp").mkdir()
    (tmp_path / "fp/round.cu").write_text(FILES["round.cu"])
    (tmp_path / "fp/round.reference_output").write_text(FILES["round.reference_output"])
    options = built.options | {
        "TIEBREAK_FETCH": "OFF",
        "TIEBREAK_EIGEN_ROOTS": "",
        "TIEBREAK_EXTRA_TESTS": "fp",
        "TIEBREAK_TESTS": "/fp/|/Limits/std_limits_without_flag",
        "TEST_SUITE_RUN_UNDER": "",
        "CMAKE_CUDA_COMPILER_LAUNCHER": "",
    }
    check = ["check", "-j1", *(f"-D{name}={value}" for name, value in options.items())]
    tree, installed = tmp_path / "build/quick", set(site.rglob("*"))

    def codes() -> list[str]:
        return [test.code for test in results.load(tree / "results.json").tests]

    assert "PASSED" in succeeded(from_pip(site, *check)).stdout
    assert codes() == ["PASS", "PASS"]
    assert suite.load(tree).source_dir == tree / "tiebreak-source"
    assert set(site.rglob("*")) == installed

    (tmp_path / "fp/round.cu").write_text("#define FAULT 1\n" + FILES["round.cu"])
    assert (from_pip(site, *check).returncode, codes()) == (1, ["PASS", "FAIL"])

    refused = from_pip(site, *check, "-DTIEBREAK_MODES=O9")
    assert refused.returncode == 2 and "could not configure" in refused.stdout
    assert not (tree / "results.json").exists()


@pytest.fixture
def no_build(tmp_path: Path) -> str:
    """A PATH whose cmake only notes its arguments, and fails."""
    script(tmp_path / "bin/cmake", f'echo "$*" > "{tmp_path}/asked"; exit 1')
    return f"{tmp_path}/bin:{os.environ['PATH']}"


def test_pip_and_cmake_install_the_same_sources(
    site: Path, built: ScratchSuite, tmp_path: Path, no_build: str
) -> None:
    succeeded(run("cmake", "--install", built.root, "--prefix", tmp_path / "prefix"))
    run(tmp_path / "prefix/bin/tiebreak", "check", "-B", tmp_path / "a", env={"PATH": no_build})
    from_pip(site, "check", "-B", tmp_path / "b", PATH=no_build)
    by_cmake, by_pip = (contents(tmp_path / name / "tiebreak-source") for name in "ab")
    assert {str(name) for name in by_cmake | by_pip if by_cmake.get(name) != by_pip.get(name)} == {
        ".digest",
        "tiebreak",
        "setup.py",  # setuptools takes it for a module of tiebreak.data
        "cmake/TiebreakConfigVersion.cmake",
    }


def test_check_never_replaces_its_copy(site: Path, tmp_path: Path, no_build: str) -> None:
    def check(site: Path) -> str:
        return from_pip(site, "check", "-B", tmp_path / "tree", PATH=no_build).stdout

    check(site)
    (mine := tmp_path / "tree/tiebreak-source/SingleSource/mine.cu").write_text("// mine")
    assert "could not configure" in check(site)
    newer = shutil.copytree(site, tmp_path / "newer")
    (newer / "tiebreak/data/SingleSource/new.cu").write_text("")
    assert "is not from this Tiebreak: delete it" in check(newer)
    assert mine.read_text() == "// mine"


def test_check_builds_a_checkout_where_it_is(tmp_path: Path, no_build: str) -> None:
    (tree := tmp_path / "tree").mkdir()
    (tree / "results.json").write_text("not ours")
    run(SOURCE_DIR / "tiebreak", "check", "full", "-B", tree, "-DA=b c", env={"PATH": no_build})
    assert (tmp_path / "asked").read_text() == f"-S {SOURCE_DIR} -B {tree} --preset full -DA=b c\n"
    assert [path.name for path in tree.iterdir()] == ["results.json"]


def test_check_can_start_afresh(tmp_path: Path, no_build: str) -> None:
    run(SOURCE_DIR / "tiebreak", "check", "--fresh", "-B", tmp_path / "t", env={"PATH": no_build})
    assert (tmp_path / "asked").read_text().endswith(" --preset quick --fresh\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check"], "needs CMake"),
        (["check", "slow"], "'slow' is not one of: quick, sweeps"),
        (["check", "selftest"], "is not one of"),
        (["check", "-DTIEBREAK_TESTS"], "not of the form -DOPTION=VALUE"),
        (["check", "-j0"], "at least 1"),
        (["run"], "`tiebreak check` builds and runs one, and then you type `build/quick/bin/"),
        (["report"], "or a results file: `tiebreak check`"),
    ],
)
def test_what_a_pip_user_is_told(site: Path, arguments: list[str], message: str) -> None:
    ended = from_pip(site, *arguments, PATH="")
    assert ended.returncode == 2 and message in ended.stdout


def test_a_tree_makes_no_other(built: ScratchSuite) -> None:
    ended = built.tiebreak("check")
    assert ended.returncode == 2 and "bin/tiebreak' run`" in ended.stdout


def test_pip_and_cmake_name_one_version() -> None:
    version = tomllib.loads((SOURCE_DIR / "pyproject.toml").read_text())["project"]["version"]
    assert f"project(Tiebreak VERSION {version} " in (SOURCE_DIR / "CMakeLists.txt").read_text()
