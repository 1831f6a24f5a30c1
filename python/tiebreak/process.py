"""Child processes that cannot hang us, flood us or outlive us."""

import contextlib
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

OUTPUT_LIMIT = 16 * 2**20

Stop = Literal["timeout", "flood"]


@dataclass(frozen=True)
class Finished:
    status: int  # negative: the signal that ended it
    stdout: str
    stderr: str
    seconds: float
    stop: Stop | None  # why we killed it


@contextlib.contextmanager
def group(
    argv: Sequence[str], ending: signal.Signals, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Starts a process group, which is sent `ending` however the block is left."""
    child = subprocess.Popen(argv, stdin=subprocess.DEVNULL, start_new_session=True, **options)

    def end_group() -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, ending)

    # This cannot raise instead: a lit worker would swallow the exception and carry on.
    def end_group_and_die(number: int, _frame: object) -> None:
        end_group()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with child:
        fatal = [
            n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) != signal.SIG_IGN
        ]
        handlers = {number: signal.signal(number, end_group_and_die) for number in fatal}
        try:
            yield child
        finally:
            end_group()
            for number, handler in handlers.items():
                signal.signal(number, handler)


def run(argv: Sequence[str], env: Mapping[str, str], timeout: float) -> Finished:
    start = time.monotonic()
    stdout, stderr = bytearray(), bytearray()
    pipe = subprocess.PIPE
    with group(argv, signal.SIGKILL, env=env, stdout=pipe, stderr=pipe) as child:
        stop = _collect(child, stdout, stderr, start + timeout)
    return Finished(
        child.returncode,
        stdout.decode(errors="backslashreplace"),
        stderr.decode(errors="backslashreplace"),
        time.monotonic() - start,
        stop,
    )


def _collect(
    child: subprocess.Popen[bytes], stdout: bytearray, stderr: bytearray, deadline: float
) -> Stop | None:
    assert child.stdout and child.stderr
    with selectors.DefaultSelector() as pipes:
        pipes.register(child.stdout, selectors.EVENT_READ, stdout)
        pipes.register(child.stderr, selectors.EVENT_READ, stderr)
        while pipes.get_map():
            if (remaining := deadline - time.monotonic()) <= 0:
                return "timeout"
            for key, _ in pipes.select(remaining):
                if chunk := os.read(key.fd, 2**16):
                    key.data.extend(chunk)
                else:
                    pipes.unregister(key.fileobj)
            if len(stdout) + len(stderr) > OUTPUT_LIMIT:
                return "flood"
    try:
        child.wait(deadline - time.monotonic())
    except subprocess.TimeoutExpired:
        return "timeout"
    return None
