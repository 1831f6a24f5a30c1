"""Where lit by itself would hang, end with a traceback, or call an interrupted run a success."""

import os
import signal
import sys
import threading
import traceback
from typing import Any

CLOSED_PIPE = 128 + signal.SIGPIPE


def install(lit_config: Any) -> None:
    """To be called in lit's main process."""

    def interrupt(_number: int, _frame: object) -> None:
        # Only failures and errors decide lit's exit status, not the tests that it skipped.
        lit_config.error("the run is incomplete")
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)

    # lit prints from the thread that collects results, and waits a week if that thread dies.
    threading.excepthook = lambda thread: _die(thread.exc_value)
    sys.excepthook = lambda _type, error, _trace: _die(error)


def _die(error: BaseException | None) -> None:
    if isinstance(error, BrokenPipeError):
        os._exit(CLOSED_PIPE)
    try:
        if isinstance(error, OSError):
            print(f"lit: {error}", file=sys.stderr)
        else:
            traceback.print_exception(error)
    finally:
        os._exit(2)  # 1 would mean that it finished, and a test failed
