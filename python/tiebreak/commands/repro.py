"""Give a small .cu file for a bug report: a finding's own, or one made from a run's wrong value."""

import argparse
import difflib
import sys
import typing
from collections.abc import Iterator, Sequence
from pathlib import Path

from tiebreak import commands, results
from tiebreak.build import suite
from tiebreak.build.toolchain import Toolchain
from tiebreak.commands import repro_check
from tiebreak.expected import findings, known_issues
from tiebreak.expected.known_issues import Entry, EvaluationPath
from tiebreak.present import reproducer
from tiebreak.present.findings import reproduction
from tiebreak.present.reproducer import Fault, NotSimple
from tiebreak.results import Results, TestResult
from tiebreak.support import shipped, versions
from tiebreak.support.errors import UserError

_USAGE = """\
%(prog)s ISSUE [--format markdown] [--output FILE]
       %(prog)s TEST|ISSUE [CASE] [--path PATH] [--results FILE] [--output FILE]
       %(prog)s --check [ISSUE ...] [--programs FOLDER]"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = _USAGE
    parser.add_argument(
        "what", nargs="?", metavar="TEST|ISSUE", help="a test's name, or a known issue's id"
    )
    parser.add_argument(
        "case", nargs="?", default="*", metavar="CASE", help="a case's id; * matches any text"
    )
    parser.add_argument(
        "--format",
        choices=("source", "markdown"),
        default="source",
        help="markdown gives a bug report, ready to paste",
    )
    parser.add_argument(
        "--path", choices=typing.get_args(EvaluationPath), help="where a case is wrong on several"
    )
    commands.add_results(parser)
    commands.add_output(parser)
    parser.add_argument(
        "--check",
        nargs="*",
        metavar="ISSUE",
        help="build and run the reproducers and workarounds of these issues, or of all",
    )
    parser.add_argument(
        "--programs",
        type=Path,
        metavar="FOLDER",
        help="keep what --check builds there, so that an archive on a GPU host can run it",
    )


def main(arguments: argparse.Namespace) -> int:
    asks_for_run = arguments.results or arguments.path or arguments.case != "*"
    if arguments.check is not None:
        if arguments.what or asks_for_run or arguments.output or arguments.format != "source":
            raise UserError("--check takes the issues after it, and no option but --programs")
        return repro_check.main(arguments)
    if arguments.programs:
        raise UserError("--programs needs --check")
    if arguments.what is None:
        raise UserError("name a test or a known issue; `tiebreak findings` lists the issues")
    if not asks_for_run and arguments.what in findings.ids():
        return _from_finding(arguments)

    hint = suite.nearest(arguments.what, findings.ids())
    if arguments.format == "markdown":
        if asks_for_run:
            raise UserError("--format markdown takes a finding's id, and nothing from a run")
        raise UserError(f"--format markdown needs a finding, and {arguments.what!r} is none{hint}")
    try:
        source = commands.whole_or_partial_results(arguments)
    except UserError as error:
        if asks_for_run:
            raise
        raise UserError(f"{arguments.what!r} is no finding{hint or f', and {error}'}") from None
    return _from_run(arguments, source)


def _from_finding(arguments: argparse.Namespace) -> int:
    sources, faults = commands.known_faults(arguments)
    commands.keep_inputs(arguments.output, *sources, *shipped.findings_folder().iterdir())
    fault = next((each for each in faults if each.issue.id == arguments.what), None)
    if not fault or not fault.finding:
        raise UserError(f"findings/{arguments.what}.toml belongs to no known issue")
    if arguments.format == "markdown":
        text = reproduction.as_report(fault, fault.finding)
    else:
        file_name = arguments.output.name if arguments.output else f"{arguments.what}.cu"
        text = reproduction.as_source(fault.issue.title, fault.finding, file_name)
    commands.write(arguments.output, text)
    return 0


def _from_run(arguments: argparse.Namespace, source: Path) -> int:
    commands.keep_inputs(arguments.output, source)
    loaded = results.load(source)
    tests, entries = _select(loaded, arguments.what)
    faults = [
        fault
        for fault in _faults(loaded, tests, entries)
        if _is_named(fault.case.id, arguments.case)
        and arguments.path in (None, fault.mismatch.path)
    ]
    file_name = arguments.output.name if arguments.output else "repro.cu"
    obstacles = []
    for fault in sorted(faults, key=_preference):
        try:
            text = reproducer.render(fault, file_name, reproducer.find_tool(arguments.suite_root))
        except NotSimple as obstacle:
            obstacles.append((fault.test, f"{fault.case.id} cannot stand alone: {obstacle}"))
            continue
        commands.write(arguments.output, text)
        return 0

    if arguments.case == "*":
        ranks = {toolchain.name: _rank(toolchain) for toolchain in loaded.variants}
        tests.sort(key=lambda test: ranks[test.variant])
        obstacles += [(test, test.faults[0]) for test in tests if test.faults]
    if not obstacles:
        raise UserError(_why_nothing(tests, arguments))
    print("\n".join(_pointer(*obstacles[0])), file=sys.stderr)
    return 1


def _is_named(case_id: str, glob: str) -> bool:
    # The whole line, as compare prints it, names the case too.
    return known_issues.glob_matches(glob, case_id) or glob.rpartition(" = ")[0] == case_id


def _select(loaded: Results, what: str) -> tuple[list[TestResult], list[Entry]]:
    """The tests meant, and the entries of the known issue if that is what was named."""
    if named := [test for test in loaded.tests if test.name == what]:
        return named, []
    for issue in loaded.known_issues:
        if issue.id == what:
            entries = [Entry(issue.id, affects) for affects in issue.affects]
            return [test for test in loaded.tests if what in test.issues], entries
    if of_program := [test.name for test in loaded.tests if test.program == what]:
        raise UserError(f"a test's name starts with its variant, as in {of_program[0]}")
    names = [test.name for test in loaded.tests] + [issue.id for issue in loaded.known_issues]
    nearest = "".join(f"; the nearest is {n}" for n in difflib.get_close_matches(what, names, n=1))
    why = f" ({commands.WHO_SAVES_RESULTS})" * ("/" in what)
    raise UserError(f"the results hold no test or known issue {what!r}{why}{nearest}")


def _faults(
    loaded: Results, tests: Sequence[TestResult], entries: Sequence[Entry]
) -> Iterator[Fault]:
    toolchains = {toolchain.name: toolchain for toolchain in loaded.variants}
    for test in tests:
        toolchain = toolchains[test.variant]
        here = [e.affects for e in entries if e.affects.test == test.program]
        here = [affects for affects in here if affects.applies_to(toolchain)]
        for case in test.cases:
            explained = case.issues if case.outcome == "known" else ()
            issues = [issue for issue in loaded.known_issues if issue.id in explained]
            for mismatch in case.mismatches:
                if not entries or any(
                    affects.names(case.id) and mismatch.path in (affects.paths or [mismatch.path])
                    for affects in here
                ):
                    yield Fault(test, case, mismatch, toolchain, loaded.device, issues)


def _preference(fault: Fault) -> tuple[object, ...]:
    """What a maintainer wants to see: news, with default flags, on the newest compiler."""
    is_grid, is_folded = fault.case.mismatch_count > 0, fault.mismatch.path != "opaque"
    return fault.case.outcome != "failed", _rank(fault.toolchain), is_grid, is_folded


def _rank(toolchain: Toolchain) -> tuple[object, ...]:
    return (
        toolchain.mode != "O3" or bool(toolchain.user_mode),
        toolchain.build != "whole",
        toolchain.compiler == "nvrtc",
        toolchain.compiler,
        [-part for part in versions.components(f"{toolchain.version} {toolchain.cuda_version}")],
    )


def _pointer(test: TestResult, why: str) -> Iterator[str]:
    yield f"tiebreak: {test.name}: {why}"
    yield f"The test itself is the reproducer: {test.source}"
    if test.compilation:
        yield from (f"  $ {command}" for command in test.compilation.commands)
        if test.command:
            yield f"  $ {test.command}"
        else:
            yield test.compilation.diagnostics.rstrip()


def _why_nothing(tests: Sequence[TestResult], arguments: argparse.Namespace) -> str:
    message = f"{arguments.what} has no wrong value in these results"
    if arguments.case != "*":
        message += f" in a case {arguments.case!r}"
    if arguments.path:
        message += f" on the {arguments.path} path"
    unseen = any(
        case.outcome == "needs-gpu" and _is_named(case.id, arguments.case)
        for test in tests
        for case in test.cases
    )
    return message + "; some of its cases need a GPU" * unseen
