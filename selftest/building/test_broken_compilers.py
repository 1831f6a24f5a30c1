"""A compiler's failure turns its tests red and names the cause. Everything else still runs."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from scratch_suite import ScratchSuite, script
from toolchain_kit import CLANG, KERNEL, forwarder, make_older, toolkit


@pytest.fixture(scope="module")
def green(tmp_path_factory: pytest.TempPathFactory) -> ScratchSuite:
    folder = tmp_path_factory.mktemp("broken")
    suite = ScratchSuite(
        folder,
        TIEBREAK_COMPILERS="clang;nvrtc",
        TIEBREAK_CUDA_ROOTS=toolkit(folder / "cuda"),
        TIEBREAK_CLANGS=forwarder(folder / "clang++", CLANG),
        TIEBREAK_REQUIRE_ALL="ON",
    )
    suite.write("one.compile.cu", KERNEL)
    suite.configure()
    suite.build("check")
    return suite


@pytest.fixture
def suite(green: ScratchSuite) -> Iterator[ScratchSuite]:
    yield green
    forwarder(green.folder / "clang++", CLANG)


def when_compiling(suite: ScratchSuite, commands: str) -> None:
    body = f'case "$*" in *.cu*) {commands};; esac'
    make_older(forwarder(suite.folder / "clang++", CLANG, body))


def assert_only_clang_fails(suite: ScratchSuite, cause: str) -> None:
    checked = suite.try_build("check")
    assert checked.returncode != 0
    assert "1 PASS" in checked.stdout
    assert cause in checked.stdout.partition("Failing:")[2]


def eventually(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def hang(suite: ScratchSuite) -> Path:
    """Makes clang wait for a child, whose process id goes into the file returned."""
    pid = suite.folder / "pid"
    pid.unlink(missing_ok=True)
    when_compiling(suite, f"sleep 600 & echo $! > '{pid}.new'; mv '{pid}.new' '{pid}'; wait")
    return pid


def has_ended(pid: Path) -> bool:
    try:
        return ") Z " in Path(f"/proc/{pid.read_text().strip()}/stat").read_text()
    except OSError:
        return True


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ("kill -SEGV $$", "clang++ was killed by SIGSEGV"),
        ("sh -c 'kill -ABRT $$'; exit", "clang++ was killed by SIGABRT"),
        ("exit 0", "reported success without writing"),
        ("echo 'error: No space left on device' >&2; exit 1", "No space left on device"),
    ],
)
def test_a_crash_is_red_and_is_tried_again(suite: ScratchSuite, commands: str, cause: str) -> None:
    when_compiling(suite, commands)
    assert_only_clang_fails(suite, cause)
    assert suite.build() == {suite.test("one.compile", "clang").name}


def test_a_real_crash_inside_clang_is_no_ordinary_error(suite: ScratchSuite) -> None:
    suite.write("crash.h", "#pragma clang __debug parser_crash\n")
    real = f"exec '{CLANG}' -fno-crash-diagnostics -include '{suite.sources}/crash.h' \"$@\""
    when_compiling(suite, real)
    suite.build()
    assert suite.record("one.compile", "clang").status == "crash"


def test_a_hang_is_red_and_leaves_no_process(suite: ScratchSuite) -> None:
    suite.configure(TIEBREAK_COMPILE_TIMEOUT="600")
    suite.build(suite.test("one.compile").variant.name)
    suite.configure(TIEBREAK_COMPILE_TIMEOUT="2")
    pid = hang(suite)
    try:
        assert_only_clang_fails(suite, "clang++ was still running after 2 s")
        assert pid.exists()
        assert eventually(lambda: has_ended(pid))
    finally:
        suite.configure(TIEBREAK_COMPILE_TIMEOUT="600")


def test_an_interrupted_build_leaves_no_process_and_no_verdict(suite: ScratchSuite) -> None:
    pid = hang(suite)
    with subprocess.Popen(["cmake", "--build", suite.root], start_new_session=True) as build:
        started = eventually(pid.exists)
        os.killpg(build.pid, signal.SIGINT)
    assert started
    assert eventually(lambda: has_ended(pid))
    judged = suite.tiebreak("test", suite.test("one.compile", "clang").name)
    assert judged.returncode == 1
    assert "not been built" in judged.stdout


def test_a_compiler_that_breaks_after_a_green_run_stays_and_is_red(suite: ScratchSuite) -> None:
    suite.build("check")
    clang = script(suite.folder / "clang++", "echo 'error: out of order' >&2; exit 1")
    assert "clang++ has changed" in suite.ctest("--output-on-failure").stdout
    assert_only_clang_fails(suite, "out of order")
    clang.unlink()
    assert_only_clang_fails(suite, f"{clang} is missing")

    forwarder(clang, CLANG)
    suite.build("check")


def test_a_toolkit_that_moves_after_a_green_run_stays_and_is_red(suite: ScratchSuite) -> None:
    moved = (suite.folder / "cuda").rename(suite.folder / "moved")
    checked = suite.try_build("check")
    moved.rename(suite.folder / "cuda")
    assert checked.returncode != 0
    assert "Tests: 2 FAIL" in checked.stdout
    assert "is missing" in checked.stdout
    suite.build("check")
