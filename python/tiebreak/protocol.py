"""What a test program prints: wanted lines, and `#` lines with what it observed."""

import re
import typing
from collections import Counter
from dataclasses import dataclass, field, replace

from tiebreak.known_issues import EvaluationPath
from tiebreak.results import Answer, Case, Mismatch

MARKER = "# tiebreak 1"
CLOSING_LINE = re.compile("checked ([0-9]{1,18}) cases")

_PATH = "|".join(typing.get_args(EvaluationPath))
_FAIL = re.compile(rf"FAIL ({_PATH})(?: at (.+?))? got (.+) want (.+)")
_OPEN = re.compile(rf"open ({_PATH}) (.+)")
_MISMATCHES = re.compile(r"mismatches ([0-9]{1,20})(?: digest (\S+))?")


@dataclass
class Output:
    """The output of a program that starts with the marker."""

    device: str = ""
    wanted_lines: list[str] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)  # as printed: no known issue is applied
    problems: list[str] = field(default_factory=list)


def speaks_protocol(stdout: str) -> bool:
    return stdout.startswith("# tiebreak ")


def split_case_line(line: str) -> tuple[str, str] | None:
    """The id and the wanted value, if this is a case line."""
    case_id, separator, wanted = line.rpartition(" = ")
    return (case_id, wanted) if separator else None


def parse(stdout: str) -> Output:
    first, *lines = stdout.splitlines() or [""]
    if first != MARKER:
        found = f"starts with {first!r:.100}" if stdout else "is empty"
        return Output(problems=[f"the output {found}; its first line must be {MARKER!r}"])

    output = Output()
    for line in filter(None, map(str.rstrip, lines)):
        if not line.startswith("#"):
            output.wanted_lines.append(line)
            if parts := split_case_line(line):
                output.cases.append(Case(*parts))
        elif line.startswith("# device ") and not output.device:
            output.device = line.removeprefix("# device ")
        elif line.startswith("# error "):
            after = f" (at or after {output.cases[-1].id})" if output.cases else ""
            output.problems.append(f"the program says: {line.removeprefix('# error '):.600}{after}")
        elif output.cases and (case := _observe(output.cases[-1], line.removeprefix("# "))):
            output.cases[-1] = case
        else:
            output.problems.append(f"the output has a line that is not understood: {line:.200}")
    output.problems += _inconsistencies(output)
    return output


def _observe(case: Case, text: str) -> Case | None:
    """The case with one more `#` line, or None if the line is not of the protocol."""
    keyword, _, rest = text.partition(" ")
    if match := _FAIL.fullmatch(text):
        path, at, got, want = match.groups("")
        mismatch = Mismatch(path, got, want, at)
        return replace(case, outcome="failed", mismatches=(*case.mismatches, mismatch))
    if match := _MISMATCHES.fullmatch(text):
        return replace(case, mismatch_count=int(match[1]), mismatch_digest=match[2] or "")
    if match := _OPEN.fullmatch(text):
        case = replace(case, answers=(*case.answers, Answer(match[1], match[2])))
        return replace(case, outcome="open") if case.outcome == "passed" else case
    if keyword == "note":
        return replace(case, notes=(*case.notes, rest))
    if keyword in ("skip", "waived"):
        if case.outcome == "failed":
            return case
        return replace(case, outcome="skipped" if keyword == "skip" else "waived", reason=rest)
    return None


def _inconsistencies(output: Output) -> list[str]:
    problems = [
        f"{count} cases have the id {case_id}"
        for case_id, count in Counter(case.id for case in output.cases).items()
        if count > 1
    ]
    problems += [
        f"{case.id} counts {case.mismatch_count} mismatches and shows none"
        for case in output.cases
        if case.mismatch_count and not case.mismatches
    ]
    if not output.wanted_lines:
        problems.append("no case was printed: the kernel never ran, or its output was lost")
    elif not (closing := CLOSING_LINE.fullmatch(output.wanted_lines[-1])):
        problems.append("the output is cut off: it does not end with 'checked N cases'")
    elif int(closing[1]) != len(output.cases):
        problems.append(f"the program {closing[0]}, but {len(output.cases)} were printed")
    elif not output.cases:
        problems.append("the program checked no cases")
    return problems
