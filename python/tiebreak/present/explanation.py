"""The text that explains one test's result, in lit, in CTest and in results.json."""

from collections.abc import Iterable, Iterator, Mapping

from tiebreak.results import FAILING, Case, Outcome, TestResult
from tiebreak.support.text import printable
from tiebreak.verdict import Run

_CASES_SHOWN = 20
_COUNT_NAMES: dict[Outcome, str] = {
    "passed": "passed",
    "open": "open",
    "known": "known",
    "failed": "failed",
    "fixed": "fixed",
    "skipped": "skipped",
    "waived": "waived",
    "needs-gpu": "needing a GPU",
}


def explain(result: TestResult, details: str, runs: Iterable[Run], ptx: str, repeat: str) -> str:
    """`repeat` is the command that gives this verdict again."""
    failing = result.code in FAILING
    lines = [result.reason, details]
    if failing:
        lines += _case_lines([c for c in result.cases if c.outcome in ("failed", "fixed")])
        lines += _evidence_lines(result, runs, ptx)
    if result.counts:
        lines.append(f"cases: {describe_counts(result.counts)}")
    if result.ran_on:
        lines.append(f"ran on: {result.ran_on}")
    lines += reach(result)
    if failing:
        lines.append(f"repeat: {repeat}")
    return printable("\n".join(filter(None, lines)))  # paths may hold any bytes too


def in_full(result: TestResult, ptx: str) -> str:
    """What explain() leaves out for a test that does not fail."""
    lines = []
    known = [case for case in result.cases if case.outcome == "known"]
    # By issue, so that one with many cases cannot crowd out another.
    for issues in dict.fromkeys(case.issues for case in known):
        lines.append(f"known as {', '.join(issues)}:")
        lines += _case_lines([case for case in known if case.issues == issues])
    if result.code == "XFAIL" and result.compilation and not result.command:
        lines.append(result.compilation.diagnostics.rstrip())
    lines += _build_lines(result, ptx)
    if result.command:
        lines.append(f"run: {result.command}")
    return printable("\n".join(filter(None, lines)))


def reach(result: TestResult) -> Iterator[str]:
    """What a reader should know before trusting the verdict on another target or build."""
    if result.card:
        yield f"stand-in: its PTX was assembled for {result.card}, not for its own target"
    if result.unconfirmed:
        yield f"not confirmed by any GPU: {', '.join(result.unconfirmed)}"
    for issue, is_seen in (result.sightings or {}).items():
        yield f"{'seen' if is_seen else 'not seen'} here: {issue}"


def describe_counts(counts: Mapping[Outcome, int]) -> str:
    return ", ".join(f"{counts[key]} {name}" for key, name in _COUNT_NAMES.items() if key in counts)


def shorten(text: str, limit: int) -> str:
    """Keeps both ends: the first error, and the last words."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[{len(text) - 2 * half} characters left out]\n{text[-half:]}"


def _case_lines(cases: list[Case]) -> Iterator[str]:
    for case in cases[:_CASES_SHOWN]:
        yield f"  {case.id} = {case.wanted}"
        yield from (f"    {note}" for note in case.notes if note.startswith("at "))
        for wrong in case.mismatches[:_CASES_SHOWN]:
            at = f" at {wrong.at}" if wrong.at else ""
            yield f"    {wrong.path}{at}: got {wrong.got}, want {wrong.want}"
        if case.mismatch_count:
            yield f"    {case.mismatch_count} mismatches in all"
        if case.outcome == "fixed":
            yield f"    no longer shows {', '.join(case.issues)}: narrow the known issue"
        elif case.reason:
            yield f"    {case.reason}"
    if len(cases) > _CASES_SHOWN:
        yield f"  and {len(cases) - _CASES_SHOWN} more cases"


def _build_lines(result: TestResult, ptx: str) -> Iterator[str]:
    """`ptx` is a file, or a command that prints it."""
    if result.compilation:
        yield from (f"compile: {command}" for command in result.compilation.commands)
    if ptx:
        yield f"ptx: {ptx}"


def _evidence_lines(result: TestResult, runs: Iterable[Run], ptx: str) -> Iterator[str]:
    if result.compilation and not result.command:
        yield result.compilation.diagnostics.rstrip()
    yield from _build_lines(result, ptx)
    for run in runs:
        yield f"run: {run.command}"
        if run.stderr.strip():
            yield f"stderr: {shorten(run.stderr.strip(), 2000)}"
