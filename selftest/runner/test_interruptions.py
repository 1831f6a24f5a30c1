"""Runs that are interrupted, killed, or left with nowhere to write."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest
from processes import eventually, has_ended
from scratch_suite import ScratchSuite, succeeded


def command_line(scratch: ScratchSuite, runner: str, pattern: str) -> list[str | Path]:
    return {
        "tiebreak": [scratch.root / "bin/tiebreak", "run", "--filter", pattern],
        "lit": ["lit", scratch.root, "--filter", pattern],
        "ctest": ["ctest", "--test-dir", scratch.root, "-R", pattern],
    }[runner]


@contextlib.contextmanager
def hanging_run(
    scratch: ScratchSuite, runner: str, folder: Path
) -> Iterator[tuple[subprocess.Popen[str], int]]:
    """The runner, and the process id of its program once that hangs."""
    pid_file = folder / "pid"
    with subprocess.Popen(
        command_line(scratch, runner, "/misbehave$"),
        env={**os.environ, "MISBEHAVE": "hang", "PID_FILE": str(pid_file), "TMPDIR": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert eventually(lambda: pid_file.exists() and pid_file.read_text())
        yield command, int(pid_file.read_text())


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("runner", ["tiebreak", "lit", "ctest"])
def test_an_interrupted_run_is_red_and_leaves_no_program_running(
    scratch: ScratchSuite, tmp_path: Path, runner: str, interruption: signal.Signals
) -> None:
    results = scratch.root / "results.json"
    results.write_text("green")
    with hanging_run(scratch, runner, tmp_path) as (command, program):
        command.send_signal(interruption)
        output, _ = command.communicate()
    assert command.returncode != 0
    assert "Traceback" not in output
    assert has_ended(program)
    assert runner != "tiebreak" or not results.exists()


@pytest.mark.parametrize("runner", ["tiebreak", "lit"])
def test_a_killed_worker_ends_the_run(scratch: ScratchSuite, tmp_path: Path, runner: str) -> None:
    with hanging_run(scratch, runner, tmp_path) as (command, program):
        worker = Path(f"/proc/{program}/stat").read_text().rpartition(")")[2].split()[1]
        time.sleep(1)  # lit looks at its workers only now and then
        os.kill(int(worker), signal.SIGKILL)
        output, _ = command.communicate(timeout=120)
    assert (command.returncode, "a worker was killed" in output) == (2, True)
    assert has_ended(program)


@pytest.mark.parametrize("runner", ["tiebreak", "lit"])
@pytest.mark.parametrize(("sink", "status"), [("full disk", 2), ("closed pipe", 141)])
def test_output_that_cannot_be_written_ends_the_run(
    scratch: ScratchSuite, runner: str, sink: str, status: int
) -> None:
    if sink == "full disk":
        output = os.open("/dev/full", os.O_WRONLY)
    else:
        reader, output = os.pipe()
        os.close(reader)
    command = command_line(scratch, runner, "/right$")
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, timeout=120)
    os.close(output)
    assert "Traceback" not in done.stderr
    assert done.returncode == status


def test_times_that_a_kill_cut_off_do_not_stop_lit(scratch: ScratchSuite) -> None:
    (scratch.root / ".lit_test_times.txt").write_text("1.5e")
    assert "Passed  :  1" in succeeded(scratch.lit("--filter", "nvrtc.*/right$")).stdout
