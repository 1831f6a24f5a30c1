"""The subcommands of `tiebreak`, one module each.

A module's docstring is its help. It has `add_arguments(parser)`, and `main(arguments)`, which
returns the exit status or raises UserError. cli.COMMANDS lists them.
"""

import argparse
from pathlib import Path

from tiebreak.errors import UserError


def suite_root(arguments: argparse.Namespace) -> Path:
    """For the commands that need a suite."""
    root: Path | None = arguments.suite_root
    if root is None:
        raise UserError("this command needs a suite: use bin/tiebreak of a build tree or archive")
    return root


def add_filter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--filter", default="", metavar="REGEX", help="only the tests whose names hold a match"
    )


def add_results(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--results",
        type=Path,
        metavar="FILE",
        help="instead of results.json in the build tree or archive",
    )


def add_results_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--output",
        type=output_file,
        metavar="FILE",
        help="instead of results.json in the build tree or archive",
    )


def results_file(arguments: argparse.Namespace) -> Path:
    given: Path | None = arguments.results
    return given or suite_root(arguments) / "results.json"


def output_file(text: str) -> Path:
    """An argument type: a file that can be replaced, so never a folder or a device."""
    path = Path(text).resolve()
    if not path.parent.is_dir():
        raise UserError(f"cannot write {text}: there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise UserError(f"cannot write {text}: it is not a regular file")
    return path
