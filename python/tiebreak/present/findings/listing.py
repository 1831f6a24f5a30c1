"""The findings of one set-up, or of a move from one to another, as text, Markdown or JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tiebreak.build.toolchain import Toolchain
from tiebreak.expected import exposure, findings, history
from tiebreak.expected.catalogue import Fault
from tiebreak.expected.exposure import Exposure
from tiebreak.present.findings import words
from tiebreak.present.markdown import code, link, prose
from tiebreak.support.text import printable, wrapped


@dataclass(frozen=True)
class Part:
    key: str
    heading: str
    exposures: Sequence[Exposure]
    is_brief: bool = False  # titles will do, since nobody needs to act

    @property
    def headline(self) -> str:
        text = f"{self.heading}: {words.headline([each.fault for each in self.exposures])}"
        regressions = sum(each.is_regression for each in self.exposures)
        return text + f"; {regressions} marked REGRESSION" * bool(regressions)


@dataclass(frozen=True)
class Listing:
    title: str
    parts: Sequence[Part]
    set_ups: Sequence[Toolchain] = ()
    notes: Sequence[str] = ()


def of_all(faults: Sequence[Fault]) -> Listing:
    ordered = sorted(faults, key=lambda fault: fault.severity)
    return Listing("All findings", [Part("findings", "Known", list(map(Exposure, ordered)))])


def of_set_up(set_up: Toolchain, faults: Sequence[Fault], every: Sequence[Fault]) -> Listing:
    """`faults` are those of interest. What has been tested is read from `every` fault."""
    part = Part("findings", "It has", exposure.of(set_up, faults))
    return Listing(_describe(set_up), [part], [set_up], list(_untested([set_up], every)))


def of_move(
    old: Toolchain, new: Toolchain, faults: Sequence[Fault], every: Sequence[Fault]
) -> Listing:
    before, after = ({e.fault.issue.id: e for e in exposure.of(s, faults)} for s in (old, new))
    comes = [
        replace(each, is_regression=exposure.is_regression(each.fault, old, new))
        for name, each in after.items()
        if name not in before
    ]
    parts = [
        Part("comes", "What comes", comes),
        Part("goes", "What goes", [e for name, e in before.items() if name not in after], True),
        Part("stays", "What stays", [e for name, e in after.items() if name in before], True),
    ]
    title = f"From {words.toolchain(old)} to {_describe(new)}"
    notes = list(_untested([old, new], every))
    if comes:
        notes.append(
            f"A REGRESSION breaks a case that was seen to be right with {words.toolchain(old)}. "
            "The other faults that come are in cases that were missing, wrong already, or not "
            "tested with both."
        )
    if parts[1].exposures:
        notes.append("A fault also goes when its feature does.")
    return Listing(title, parts, [old, new], notes)


def _describe(set_up: Toolchain) -> str:
    built = f", built as {set_up.build}" * (set_up.build != "whole")
    return f"{words.toolchain(set_up)}, for {set_up.target}, at {set_up.mode}{built}"


def _untested(set_ups: Sequence[Toolchain], faults: Sequence[Fault]) -> Iterator[str]:
    for set_up in set_ups:
        if not exposure.was_tested(set_up, faults):
            yield (
                f"{words.toolchain(set_up)} has never been tested. This is what the ranges of the "
                "known issues predict, and it may have faults of its own."
            )


def _kind(each: Exposure) -> str:
    return "REGRESSION, " * each.is_regression + words.class_of(each.fault.finding)


def _facts(each: Exposure) -> Iterator[tuple[str, str]]:
    """Prose, in which code is marked as in Markdown."""
    issue, finding = each.fault.issue, each.fault.finding
    if issue.example:
        values = (("wrong", issue.wrong), ("right", issue.right))
        results = [f"{label}: `{value}`" for label, value in values if value]
        yield "Example", "; ".join([f"`{issue.example}`", *results])
    if finding and finding.workaround:
        yield "Workaround", finding.workaround.text
    if finding and finding.same_cause_as:
        yield "Same cause as", f"`{finding.same_cause_as}`"
    if each.caveat:
        yield "Not confirmed here", each.caveat


def as_text(listing: Listing) -> str:
    lines = [listing.title, *map(wrapped, listing.notes)]
    lines += (wrapped(part.headline, "  ", "    ") for part in listing.parts)
    for part in listing.parts:
        if part.exposures and listing.parts[1:]:
            lines += ["", part.heading, "-" * len(part.heading)]
        for each in part.exposures:
            issue, kind = each.fault.issue, _kind(each)
            lines += [""] * (not part.is_brief)
            lines += [f"{issue.id} ({kind})", wrapped(issue.title, "  ", "  ")]
            for label, fact in _facts(each):
                if not part.is_brief or fact == each.caveat:
                    lines.append(wrapped(f"{label}: {fact}", "  ", "    "))
    lines += ["", "For the reproducer of any of them: tiebreak repro ID"] * any(
        part.exposures for part in listing.parts
    )
    return printable("\n".join(lines)) + "\n"


def as_markdown(listing: Listing) -> str:
    lines = [f"# {listing.title}", *(f"\n{note}" for note in listing.notes)]
    for part in listing.parts:
        lines += ["", f"## {part.headline}", *[""] * bool(part.exposures)]
        for each in part.exposures:
            issue, kind = each.fault.issue, _kind(each)
            lines.append(f"- **{prose(issue.title)}** ({kind}, {code(issue.id)})")
            lines += (f"  - {label}: {prose(fact)}" for label, fact in _facts(each))
            lines += (f"  - Report: {link(report)}" for report in each.fault.reports)
    return "\n".join(lines) + "\n"


def as_json(listing: Listing) -> str:
    kept = ("compiler", "version", "cuda", "mode", "target", "build")
    data: dict[str, Any] = {
        "set_ups": [{key: getattr(each, key) for key in kept} for each in listing.set_ups],
        "notes": listing.notes,
        "defects": {
            part.key: findings.count_defects(each.fault.finding for each in part.exposures)
            for part in listing.parts
        },
    }
    data |= {part.key: list(map(_record, part.exposures)) for part in listing.parts}
    return json.dumps(data, indent=2) + "\n"


def _record(each: Exposure) -> dict[str, Any]:
    issue, finding = each.fault.issue, each.fault.finding
    text = ("id", "title", "reason", "example", "right", "wrong")
    return {name: getattr(issue, name) for name in text} | {
        "class": finding and finding.class_,
        "defect": finding and finding.is_defect,
        "cause": finding.cause if finding else issue.id,
        "stage": finding and finding.stage,
        "rule": finding and finding.rule,
        "workaround": finding and finding.workaround and finding.workaround.text,
        "reports": each.fault.reports,
        "versions": list(map(vars, history.spans(each.fault))),
        "caveat": each.caveat,
        "regression": each.is_regression,
    }
