"""The subcommands of `tiebreak`, one module each.

A module's docstring is its help. It has `add_arguments(parser)`, and `main(arguments)`, which
returns the exit status or raises UserError. cli.COMMANDS lists them.
"""

import argparse
import os
import re
import shlex
import sys
from pathlib import Path

from tiebreak.build import suite
from tiebreak.expected import catalogue
from tiebreak.expected.catalogue import Fault
from tiebreak.run import runner
from tiebreak.support import files
from tiebreak.support.errors import UserError

WHO_SAVES_RESULTS = (
    "`tiebreak run` and the check targets save results, and `tiebreak test` does not"
)


def suite_root(arguments: argparse.Namespace) -> Path:
    """For the commands that need a suite."""
    root: Path | None = arguments.suite_root
    if root is None:
        raise UserError(f"this command needs a suite: {_make_a_suite(arguments)}")
    return root


def _make_a_suite(arguments: argparse.Namespace) -> str:
    launcher = f"build/quick/bin/tiebreak {arguments.command}"
    return f"`tiebreak check` builds and runs one, and then you type `{launcher}`"


def known_faults(arguments: argparse.Namespace) -> tuple[list[Path], list[Fault]]:
    """The files of known issues and what they hold: the suite's, or without one our own."""
    if arguments.suite_root is None:
        return catalogue.shipped_files(), catalogue.of_files(catalogue.shipped_files())
    loaded = suite.load(arguments.suite_root)
    return loaded.known_issue_files, catalogue.load(runner.load_issues(loaded), loaded.test_folders)


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--output", type=output_file, metavar="FILE", help="instead of standard output"
    )


def write(output: Path | None, text: str) -> None:
    if output:
        files.replace_text(output, text)
    else:
        print(text, end="")


def add_filter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--filter", default="", metavar="REGEX", help="only the tests whose names hold a match"
    )


def name_filter(arguments: argparse.Namespace) -> str:
    """Checked here and not by argparse, so that `run` has removed its old results by then."""
    try:
        return re.compile(str(arguments.filter)).pattern
    except re.error as error:
        message = f"the filter {arguments.filter!r} is not a regular expression: {error}"
        raise UserError(message) from None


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
    if not given and arguments.suite_root is None:
        raise UserError(
            f"this command needs a suite, or a results file: {_make_a_suite(arguments)}"
        )
    return given or suite_root(arguments) / "results.json"


def whole_or_partial_results(arguments: argparse.Namespace) -> Path:
    """For the commands that are as useful after a check-X target, which keeps its results apart."""
    whole = results_file(arguments)
    if arguments.results:
        return whole
    partial = whole.with_name("results-partial.json")
    if not partial.exists():
        if whole.exists():
            return whole
        raise UserError(f"there is no {whole}: {WHO_SAVES_RESULTS}")
    if not whole.exists():
        print(f"tiebreak: there is no {whole.name}, so this reads {partial}", file=sys.stderr)
        return partial
    if partial.stat().st_mtime_ns > whole.stat().st_mtime_ns:
        option = shlex.join(["--results", str(partial)])
        print(
            f"tiebreak: this reads {whole.name}; for the later run, add {option}", file=sys.stderr
        )
    return whole


def results_output(arguments: argparse.Namespace) -> Path:
    given: Path | None = arguments.output
    return given or output_file(str(suite_root(arguments) / "results.json"))


def keep_inputs(output: Path | None, *inputs: Path) -> None:
    if any(output == path.resolve() for path in inputs):
        raise UserError(f"{output} would replace an input; give --output another file")


def output_file(text: str) -> Path:
    """An argument type: a file that can be replaced, so never a folder or a device."""
    path = Path(text).resolve()
    if not path.parent.is_dir():
        raise UserError(f"cannot write {text}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise UserError(f"cannot write {text}: the folder is read-only; name another (see --help)")
    if path.exists() and not path.is_file():
        raise UserError(f"cannot write {text}: it is not a regular file")
    return path
