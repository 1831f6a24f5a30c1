"""The `tiebreak` command."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from tiebreak.commands import (
    accuracy,
    bisect,
    compare,
    findings,
    lnt,
    merge,
    narrow,
    report,
    repro,
    run,
    test,
    update_references,
)
from tiebreak.errors import UserError

COMMANDS = {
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
    "findings": findings,
}


def main(suite_root: Path | None, argv: Sequence[str]) -> int:
    """`suite_root` is the build tree or archive whose launcher was started."""
    # Whatever the locale, and whatever bytes a path holds.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    bad_input = bisect.BAD_INPUT if "bisect" in argv[:1] else 2
    try:
        arguments = _parser().parse_args(argv, argparse.Namespace(suite_root=suite_root))
        status: int = COMMANDS[arguments.command].main(arguments)
        return status
    except BrokenPipeError:
        # As under `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (UserError, OSError) as error:
        print(f"tiebreak: {error}", file=sys.stderr)
        return bad_input
    except SystemExit as ending:
        if ending.code == 2:  # argparse's
            ending.code = bad_input
        raise
    except KeyboardInterrupt:
        print("\ntiebreak: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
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
