"""docs/findings.md: an index of the findings, worst first, and a section for each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tiebreak.build.modes import MODES
from tiebreak.expected import history
from tiebreak.expected.catalogue import Fault
from tiebreak.expected.history import Span
from tiebreak.expected.known_issues import Affects, Compiler
from tiebreak.present.findings import words
from tiebreak.present.markdown import code, link, prose
from tiebreak.support import versions

_INTRODUCTION = """\
# Findings

The suite has found {headline} in released toolchains and libraries.

A defect breaks a documented rule: it gives a wrong value, or it crashes or rejects valid code.
A hazard is a surprise that the documents permit. Several symptoms of one cause are counted once.

ptxas is NVIDIA's assembler, which turns PTX into machine code, and NVRTC is the library that
compiles CUDA at run time. CCCL, the CUDA Core Compute Libraries, is a set of headers that comes
with each toolkit, so its faults can show under every compiler. It holds libcu++, which is the C++
standard library for device code in the namespace `cuda::std`, as well as CUB and Thrust.

```sh
./tiebreak findings --toolchain nvcc-13.0 --arch sm_89     # what affects one set-up
./tiebreak findings --toolchain nvcc-12.6 --to nvcc-13.5   # what goes, and what comes
./tiebreak repro ptxas-nan-not-negative --format markdown  # a bug report, ready to paste
```

These need no build and no GPU. In the index, "≤" marks the oldest version on which a finding was
tested, so it may be older. `tiebreak findings` generates this page from the
[known issues](known-issues.md), their [pins](pins.md) and the files in `findings/`: edit those."""

_STAGES = {None: "a wrong value", "ptxas": "a wrong value from ptxas", "compile": "a failed build"}


def render(faults: Sequence[Fault]) -> str:
    faults = sorted(faults, key=lambda fault: fault.severity)
    parts = [_index(faults), *map(_section, faults)]
    introduction = _INTRODUCTION.format(headline=words.headline(faults))
    return "\n\n".join([introduction, *("\n".join(part) for part in parts)]) + "\n"


def _index(faults: Sequence[Fault]) -> Iterator[str]:
    yield "| Finding | Class | Who has it | Since | Gone in |\n|---|---|---|---|---|"
    for fault in faults:
        title = fault.issue.title
        anchor = re.sub(r"[^\w -]", "", " ".join(title.lower().split())).replace(" ", "-")
        is_symptom = fault.finding and fault.finding.same_cause_as
        kind = words.class_of(fault.finding) + " (a further symptom)" * bool(is_symptom)
        spans = list(history.spans(fault))
        cells = [f"[{prose(title)}](#{anchor})", kind, prose(_who(fault))]
        cells += [_since(spans), _gone_in(spans)]
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _who(fault: Fault) -> str:
    """With the limits that all of its entries share. Its section has the rest."""
    entries = fault.issue.affects
    text = ", ".join(dict.fromkeys(words.compiler(c) for each in entries for c in each.compiler))
    if all(each.targets for each in entries):
        ranges = dict.fromkeys(target for each in entries for target in each.targets or ())
        text += f" for {' or '.join(ranges)}"
    if all(each.builds for each in entries):
        text += f", as {' or '.join(dict.fromkeys(b for e in entries for b in e.builds or ()))}"
    modes = dict.fromkeys(mode for each in entries for mode in each.modes or MODES)
    return text if "O3" in modes else f"{text}, at {' or '.join(modes)}"


def _since(spans: Sequence[Span]) -> str:
    """The other product's version is worth a word only if it brings the fault."""
    main = "CUDA" if any(span.compiler != "clang" for span in spans) else "clang"
    firsts = []
    for product in ("CUDA", "clang"):
        own = [span for span in spans if span.product == product]
        own.sort(key=lambda span: (versions.components(span.first_seen), bool(span.absent_before)))
        if own and (own[0].absent_before or product == main):
            firsts.append(f"{product} {'≤' * (not own[0].absent_before)}{own[0].first_seen}")
    return ", ".join(firsts)


def _gone_in(spans: Sequence[Span]) -> str:
    """Empty while any compiler still has it."""
    gone = [span for span in spans if span.gone_in]
    if {span.compiler for span in gone} != {span.compiler for span in spans}:
        return ""
    toolkits_agree = len({span.gone_in for span in gone if span.product == "CUDA"}) == 1

    def name(span: Span) -> str:
        if span.product == "clang" or toolkits_agree:
            return span.product
        return "clang with CUDA" if span.compiler == "clang" else words.compiler(span.compiler)

    return ", ".join(dict.fromkeys(f"{name(span)} {span.gone_in}" for span in gone))


def _section(fault: Fault) -> Iterator[str]:
    issue, finding = fault.issue, fault.finding
    yield f"## {prose(issue.title)}\n\n{prose(issue.reason)}\n"
    for label, text in [("Example", issue.example), ("Right", issue.right), ("Wrong", issue.wrong)]:
        if text:
            yield f"- {label}: {code(text)}"
    if finding:
        yield f"- Class: {words.class_of(finding)}. Stage: {finding.stage}"
        yield f"- Rule: {prose(finding.rule)}"
        if finding.same_cause_as:
            yield f"- Same cause as: {code(finding.same_cause_as)}"
        if finding.workaround:
            yield f"- Workaround: {prose(finding.workaround.text)}"
        yield f"- Reproducer: [{finding.id}.cu](../findings/{finding.id}.cu)"
    yield from (f"- Seen in: {line}" for line in words.versions(fault))
    tests_by_range: dict[str, set[str]] = defaultdict(set)
    for affects in _merged(issue.affects):
        tests_by_range[_range(affects)].add(affects.test)
    for toolchains, tests in tests_by_range.items():
        yield f"- Affects {toolchains} in {', '.join(map(code, sorted(tests)))}"
    yield from (f"- Report: {link(report)}" for report in fault.reports)
    yield f"- Known issue: {code(issue.id)}"


def _merged(entries: Sequence[Affects]) -> list[Affects]:
    """Entries differ in their cases. Here only the test and the toolchains count."""
    modes: dict[tuple[Affects, Compiler], set[str]] = defaultdict(set)
    for each in entries:
        where = Affects(each.test, (), each.version, each.cuda, stage=each.stage)
        where = replace(where, targets=each.targets, builds=each.builds)
        for compiler in each.compiler:
            modes[where, compiler].update(each.modes or MODES)

    compilers: dict[Affects, list[Compiler]] = defaultdict(list)
    for (where, compiler), affected in modes.items():
        listed = (*(mode for mode in MODES if mode in affected), *sorted(affected - set(MODES)))
        compilers[replace(where, modes=None if listed == MODES else listed)].append(compiler)
    return [replace(each, compiler=tuple(names)) for each, names in compilers.items()]


def _range(affects: Affects) -> str:
    text = words.joined(map(words.compiler, affects.compiler))
    text += f" {code(affects.version)}" if affects.version else " (every version tested)"
    if affects.cuda:
        text += f" on CUDA {code(affects.cuda)}"
    if affects.targets:
        text += f" for {' or '.join(map(code, affects.targets))}"
    if affects.builds:
        text += f", built as {' or '.join(affects.builds)}"
    if affects.modes:
        text += f", at {', '.join(affects.modes)}"
    return f"{text}: {'wrong PTX' if affects.test.endswith('.ptx') else _STAGES[affects.stage]}"
