"""Run the tests with lit, write results.json and print the summary. Exits with 1 if any fails."""

import argparse
import dataclasses
import re
import time
from datetime import UTC, datetime

from tiebreak import commands, device, execution, lit_driver, results, runner, suite, summary
from tiebreak.errors import UserError
from tiebreak.results import FAILING, Results, Toolchain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands.add_filter(parser)
    parser.add_argument("--shard", default="", metavar="I/N", help="only the I-th of N parts")
    parser.add_argument(
        "--output",
        type=commands.output_file,
        metavar="FILE",
        help="instead of results.json in the build tree or archive",
    )
    parser.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="tests at a time (default: one a core)"
    )


def main(arguments: argparse.Namespace) -> int:
    root = commands.suite_root(arguments)
    output = arguments.output or root / "results.json"
    # First of all: whatever stops this run, the last one's results must not pass for its own.
    output.unlink(missing_ok=True)

    if arguments.jobs is not None and arguments.jobs < 1:
        raise UserError(f"--jobs is {arguments.jobs}; it must be at least 1")
    loaded = suite.load(root)
    issues = runner.load_issues(loaded)
    tests = _shard(runner.select(loaded, arguments.filter), arguments.shard)
    plan = lit_driver.Plan(device.choose(loaded), tuple(test.name for test in tests))
    execution.timeout_from_environment()  # a bad value gets our message, not lit's
    lit_version = lit_driver.lit_version()

    started, start = datetime.now(UTC), time.monotonic()
    verdicts = lit_driver.run(loaded.root, plan, arguments.jobs)
    outcome = Results(
        started=started.isoformat(timespec="seconds"),
        elapsed=round(time.monotonic() - start, 3),
        lit_version=lit_version,
        device=plan.device,
        variants=tuple(map(_toolchain, loaded.variants)),
        tests=tuple(verdicts),
        unusable=loaded.unusable,
        known_issues=issues,
        filter=arguments.filter,
        shard=arguments.shard,
    )
    results.save(outcome, output)
    print(f"\n{summary.render(outcome)}\n\nResults: {output}")

    if all(test.code == "UNSUPPORTED" for test in verdicts):
        print("FAILED: nothing was tested, since every test is UNSUPPORTED")
        return 1
    if idle := summary.variants_that_ran_nothing(outcome):
        print(f"FAILED: no program could run for {', '.join(idle)}")
        return 1
    return int(any(test.code in FAILING for test in verdicts))


def _shard(tests: list[suite.Test], shard: str) -> list[suite.Test]:
    """The same tests as lit's --run-shard I --num-shards N."""
    match = re.fullmatch("([0-9]{1,9})/([0-9]{1,9})", shard or "1/1")
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise UserError(f"--shard is {shard!r}; give I/N, with I from 1 to N")
    if not (part := tests[int(match[1]) - 1 :: int(match[2])]):
        raise UserError(f"shard {shard} has no tests: there are only {len(tests)}")
    return part


def _toolchain(variant: suite.Variant) -> Toolchain:
    return Toolchain(**{f.name: getattr(variant, f.name) for f in dataclasses.fields(Toolchain)})
