"""Give the verdict of one test. Exits with 0 for PASS and XFAIL, 77 for UNSUPPORTED, else 1."""

import argparse

from tiebreak import commands
from tiebreak.build import suite
from tiebreak.present import explanation
from tiebreak.results import FAILING, Device
from tiebreak.run import device, execution, runner
from tiebreak.support import process

_EXIT_STATUS = {"PASS": 0, "XFAIL": 0, "UNSUPPORTED": 77}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="such as nvcc-cuda-13.0-O3/Rounding/round")
    parser.add_argument(
        "-v",
        "--verbose",
        action="store_true",
        help="even if it does not fail, show its known wrong values, its commands and its PTX",
    )


def main(arguments: argparse.Namespace) -> int:
    process.end_with_parent()
    loaded = suite.load(commands.suite_root(arguments))
    test = runner.find(loaded, arguments.name)
    issues = runner.load_issues(loaded)
    where = device.choose(loaded) if test.kind == "run" else Device("none")
    launcher = execution.Launcher(loaded, where, execution.timeout_from_environment())

    result = runner.run_test(test, issues, launcher)
    print(f"{result.code}: {result.name}\n{result.output}".rstrip())
    if arguments.verbose and result.code not in FAILING:
        print(explanation.in_full(result, runner.ptx_of(loaded, test)))
    return _EXIT_STATUS.get(result.code, 1)
