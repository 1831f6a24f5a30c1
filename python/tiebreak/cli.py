"""The `tiebreak` command."""

import argparse
import contextlib
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from tiebreak.commands import (
    accuracy,
    bisect,
    check,
    compare,
    findings,
    hunt,
    lnt,
    merge,
    narrow,
    pin,
    report,
    repro,
    run,
    test,
    update_references,
)
from tiebreak.support import process
from tiebreak.support.errors import UserError

COMMANDS = {
    "check": check,
    "run": run,
    "test": test,
    "merge": merge,
    "compare": compare,
    "report": report,
    "repro": repro,
    "bisect": bisect,
    "lnt": lnt,
    "accuracy": accuracy,
    "narrow": narrow,
    "update-references": update_references,
    "pin": pin,
    "findings": findings,
    "hunt": hunt,
}


def without_suite() -> int:
    """The entry point of a checkout's launcher, and of the command that pip installs."""
    return main(None, sys.argv[1:])


def main(suite_root: Path | None, argv: Sequence[str]) -> int:
    """`suite_root` is the build tree or archive whose launcher was started."""
    # Whatever the locale, and whatever bytes a path holds.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = _parser().parse_args(argv, argparse.Namespace(suite_root=suite_root))
        with process.cleaning_up_when_terminated(), _flushing():
            status: int = COMMANDS[arguments.command].main(arguments)
        return status
    except BrokenPipeError:  # as under `| head`
        return 128 + signal.SIGPIPE
    except (UserError, OSError) as error:
        print(f"tiebreak: {error}", file=sys.stderr)
        return bisect.BAD_INPUT if "bisect" in argv[:1] else 2
    except KeyboardInterrupt:
        print("\ntiebreak: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT


@contextlib.contextmanager
def _flushing() -> Iterator[None]:
    """Left to Python's exit, output that cannot be written would get no message of ours."""
    try:
        yield
    finally:
        try:
            print(end="", flush=True)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tiebreak",
        description="A floating-point conformance suite for CUDA compilers.",
        allow_abbrev=False,
    )
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        text = module.__doc__
        module.add_arguments(
            subparsers.add_parser(name, help=text, description=text, allow_abbrev=False)
        )
    return parser
