"""Waiting for what other processes do."""

import time
from collections.abc import Callable
from pathlib import Path


def eventually(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return bool(condition())


def has_ended(pid: int) -> bool:
    def is_gone_or_zombie() -> bool:
        try:
            return ") Z " in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return True

    return eventually(is_gone_or_zombie)
