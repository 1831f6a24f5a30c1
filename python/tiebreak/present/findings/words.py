"""The phrases that every presentation of a finding shares."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tiebreak.build.toolchain import Toolchain
from tiebreak.expected import findings, history
from tiebreak.expected.catalogue import Fault
from tiebreak.expected.findings import Class, Finding
from tiebreak.expected.history import Span

CLASS_NAMES: dict[Class, str] = {
    "wrong-value": "wrong value",
    "crash": "crash or rejection",
    "hazard": "hazard",
    "missing-feature": "missing feature",
    "document-error": "error in a document",
}
_PLURALS = {
    "crash or rejection": "crashes or rejections",
    "error in a document": "errors in documents",
    "issue without a class": "issues without a class",
}


def class_of(finding: Finding | None) -> str:
    return CLASS_NAMES[finding.class_] if finding else "no class"


def compiler(name: str) -> str:
    return "NVRTC" if name == "nvrtc" else name


def toolchain(each: Toolchain) -> str:
    if each.compiler == "clang":
        return f"clang {each.version.partition('.')[0]} on CUDA {each.cuda}"
    return f"{compiler(each.compiler)} {each.cuda}"


def joined(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else _PLURALS.get(noun, noun + 's')}"


def headline(faults: Sequence[Fault]) -> str:
    """Causes are counted, and defects apart from all else."""
    found = [fault.finding for fault in faults if fault.finding]
    text = counted(findings.count_defects(found), "defect")
    causes = {finding.cause for finding in found if finding.is_defect}
    others = []
    for kind, name in CLASS_NAMES.items():
        if new := {finding.cause for finding in found if finding.class_ == kind} - causes:
            others.append(counted(len(new), name))
            causes |= new
    if unclassed := len(faults) - len(found):
        others.append(counted(unclassed, "issue without a class"))
    return f"{text} (and {', '.join(others)})" if others else text


def versions(fault: Fault) -> Iterator[str]:
    """A line for each group of compilers with the same history."""
    groups: dict[Span, list[str]] = defaultdict(list)
    spans = list(history.spans(fault))
    clang_is_free = any(span.compiler == "clang" and span.gone_in for span in spans)
    for span in spans:
        groups[replace(span, compiler="nvcc")].append(compiler(span.compiler))
    for span, names in groups.items():
        seen = " to ".join(dict.fromkeys([span.first_seen, span.last_seen]))
        start = f"not in {span.absent_before}"
        if not span.absent_before:
            start = f"tested from {span.first_seen}, so it may be older"
        end = f"gone in {span.gone_in}" if span.gone_in else "no fix seen"
        if span.product == "clang" and not span.gone_in and clang_is_free:
            end = "it takes a later toolkit"
        who = "clang" if span.product == "clang" else f"{joined(names)} with CUDA"
        yield f"{who} {seen} ({start}; {end})"
