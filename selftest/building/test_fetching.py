"""The cache of fetched tools, with a script in the conda client's place."""

import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scratch_suite import ScratchSuite, script, succeeded
from toolchain_kit import CUDA, KERNEL


def client(folder: Path, last: str = "") -> Path:
    """Notes its call, and makes the prefix a toolkit. It fails on a prefix that exists."""
    return script(
        folder / "client",
        f"""echo "$*" >> '{folder}/calls'
        while [ "$1" != --prefix ]; do shift; done
        mkdir "$2" && ln -s '{CUDA}'/* "$2" || exit 1
        {last}""",
    )


def scratch(folder: Path, name: str, **options: str | Path) -> ScratchSuite:
    suite = ScratchSuite(
        folder / name,
        "Ninja",
        TIEBREAK_CUDA_ROOTS="conda:13.0",
        TIEBREAK_CACHE_DIR=folder / "the cäche",
        **options,
    )
    suite.write("one.compile.cu", KERNEL)
    return suite


def test_a_cut_off_fetch_is_redone_and_a_warm_cache_needs_no_client(tmp_path: Path) -> None:
    suite = scratch(tmp_path, "a", TIEBREAK_CONDA=client(tmp_path, "echo no network >&2; exit 1"))
    failed = suite.try_configure()
    assert failed.returncode != 0
    assert "no network" in failed.stdout
    assert "could not fetch" in failed.stdout

    client(tmp_path)
    suite.configure()
    calls = (tmp_path / "calls").read_text().splitlines()
    assert len(calls) == 2
    assert "--override-channels --channel conda-forge cuda-version=13.0 " in calls[1]

    (tmp_path / "client").unlink()
    suite.configure()

    shutil.rmtree(tmp_path / "the cäche")
    no_client = suite.try_configure(
        {"CONDA_EXE": "", "MAMBA_EXE": ""},
        CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH="OFF",
        CMAKE_FIND_USE_CMAKE_SYSTEM_PATH="OFF",
        TIEBREAK_CONDA="TIEBREAK_CONDA-NOTFOUND",
    )
    assert no_client.returncode != 0
    assert "needs micromamba, mamba or conda" in no_client.stdout


def test_the_client_is_heard_while_it_works(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "heard")
    talks = f"echo Downloading; timeout 60 cat '{tmp_path}/heard'; exit 1"
    suite = scratch(tmp_path, "a", TIEBREAK_CONDA=client(tmp_path, talks))
    with subprocess.Popen(suite.configure_command(), stdout=subprocess.PIPE, text=True) as cmake:
        assert cmake.stdout
        assert "Downloading\n" in cmake.stdout
        # This fails unless the client is still waiting.
        subprocess.run(["timeout", "10", "tee", tmp_path / "heard"], input=b"", check=True)
        cmake.communicate()
    assert "--quiet" not in (tmp_path / "calls").read_text()


def test_a_toolkit_that_conda_lacks_points_to_pip(tmp_path: Path) -> None:
    suite = scratch(tmp_path, "a", TIEBREAK_CONDA=client(tmp_path, "exit 1"))
    assert "try pip:13.5" in suite.try_configure(TIEBREAK_CUDA_ROOTS="conda:13.5").stdout
    older = suite.try_configure(TIEBREAK_CUDA_ROOTS="conda:12.7").stdout
    assert "could not fetch" in older and "pip:" not in older


def test_two_runs_at_once_fetch_once(tmp_path: Path) -> None:
    slow = client(tmp_path, "sleep 2")
    suites = [scratch(tmp_path, name, TIEBREAK_CONDA=slow) for name in "ab"]
    with ThreadPoolExecutor() as pool:
        for finished in pool.map(ScratchSuite.try_configure, suites):
            succeeded(finished)
    assert len((tmp_path / "calls").read_text().splitlines()) == 1


def test_a_fetch_that_outlives_a_killed_cmake_is_waited_for(tmp_path: Path) -> None:
    # The client kills its nearest ancestor that is CMake, and works on until the next one asks.
    orphan = f"""pid=$$
        until [ "$(cat /proc/$pid/comm)" = cmake ]; do pid=$(cut -d' ' -f4 /proc/$pid/stat); done
        kill -KILL $pid
        timeout 60 cat '{tmp_path}/asked'"""
    os.mkfifo(tmp_path / "asked")
    suite = scratch(tmp_path, "a", TIEBREAK_CONDA=client(tmp_path, orphan))
    assert suite.try_configure().returncode == -signal.SIGKILL
    with subprocess.Popen(suite.configure_command(), stdout=subprocess.PIPE, text=True) as again:
        assert again.stdout
        assert any("Fetching cuda-13.0" in line for line in again.stdout)
        (tmp_path / "asked").write_text("")
        again.communicate()
    assert again.returncode == 0
    assert len((tmp_path / "calls").read_text().splitlines()) == 1


def test_a_plain_configure_fetches_nothing(tmp_path: Path) -> None:
    suite = scratch(tmp_path, "a", TIEBREAK_CONDA=client(tmp_path))
    suite.configure(TIEBREAK_CUDA_ROOTS=CUDA)
    assert not (tmp_path / "calls").exists()
    assert not (tmp_path / "the cäche").exists()


def test_a_toolkit_from_pypi_is_fetched_by_pip(tmp_path: Path) -> None:
    (tmp_path / "pip.py").write_text(f"""
import pathlib, sys
print(*sys.argv, file=open({str(tmp_path / "calls")!r}, "a"))
packages = pathlib.Path(sys.argv[sys.argv.index("--target") + 1], "nvidia")
packages.mkdir(parents=True)
(packages / "cu13").symlink_to({str(CUDA)!r})
""")
    suite = scratch(tmp_path, "a")
    for _ in range(2):
        succeeded(
            suite.try_configure({"PYTHONPATH": str(tmp_path)}, TIEBREAK_CUDA_ROOTS="pip:13.0")
        )
    [call] = (tmp_path / "calls").read_text().splitlines()
    assert call.endswith("]==13.0.*")
    assert [variant.cuda for variant in suite.load().variants] == ["13.0"]
