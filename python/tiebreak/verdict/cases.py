"""The outcome of each case, once known issues and the limits of a CPU run are applied."""

from collections.abc import Sequence
from dataclasses import replace

from tiebreak import sweeps
from tiebreak.known_issues import Affects, Entry
from tiebreak.results import PARTLY_JUDGED, Case, Mismatch


def judge(runs: Sequence[Sequence[Case]], entries: Sequence[Entry], on_cpu: bool) -> list[Case]:
    """`runs` hold the same cases, as printed under each of the executor's choices."""
    return [
        _judge(first, entries, on_cpu)
        if all(other == first for other in others)
        else _judge_varying(first, others, entries)
        for first, *others in zip(*runs, strict=True)
    ]


def _judge_varying(case: Case, others: Sequence[Case], entries: Sequence[Entry]) -> Case:
    """What varies on one path, or at one point of a grid, must not hide a fault on another."""
    naming = [entry for entry in entries if entry.affects.names(case.id)]
    settled = tuple(
        mismatch
        for mismatch in case.mismatches
        if all(mismatch in other.mismatches for other in others)
        and not any(_covers_path(entry.affects, mismatch) for entry in naming)
    )
    if settled:
        return Case(
            case.id, case.wanted, "failed", settled, reason=PARTLY_JUDGED, issues=_ids(naming)
        )
    return _needs_gpu(case, "it depends on an approximate instruction, or on fusing")


def _judge(case: Case, entries: Sequence[Entry], on_cpu: bool) -> Case:
    if case.outcome in ("skipped", "waived"):
        return case
    entries = [entry for entry in entries if entry.affects.names(case.id)]
    if not entries:
        return case
    case = replace(case, issues=_ids(entries))
    if sweeps.is_thinned(case):
        if not case.mismatches:
            return _needs_gpu(case, "a thinned sweep may miss the inputs of its known issue")
        entries = [_for_thinned(entry, case) for entry in entries]

    # Before ptxas, its faults can neither show nor be seen to be fixed.
    unseen = [entry for entry in entries if on_cpu and entry.affects.stage == "ptxas"]
    seen = [entry for entry in entries if entry not in unseen]
    for mismatch in case.mismatches:
        if any(_covers_path(entry.affects, mismatch) for entry in unseen):
            continue
        objections = [_objection(entry, case, mismatch) for entry in seen]
        if all(objections):
            return replace(case, reason="; ".join(filter(None, objections)))

    fixed = [
        entry
        for entry in seen
        if not any(_covers_path(entry.affects, mismatch) for mismatch in case.mismatches)
    ]
    if fixed:
        return replace(case, outcome="fixed", issues=_ids(fixed))
    if unseen:
        return _needs_gpu(case, "its known issue lies in ptxas")
    return replace(case, outcome="known")


def _for_thinned(entry: Entry, case: Case) -> Entry:
    """A thinned sweep meets some of the known mismatches, and seldom the first ones."""
    pinned = entry.affects.mismatches
    if pinned is not None and case.mismatch_count > pinned:
        return entry
    return replace(entry, affects=replace(entry.affects, got=None, mismatches=None))


def _covers_path(affects: Affects, mismatch: Mismatch) -> bool:
    return affects.paths is None or mismatch.path in affects.paths


def _objection(entry: Entry, case: Case, mismatch: Mismatch) -> str | None:
    """Why the entry does not explain this mismatch."""
    affects = entry.affects
    if not _covers_path(affects, mismatch):
        return f"known issue {entry.issue} does not cover the {mismatch.path} path"
    without_bits = mismatch.got.rpartition(" (0x")[0]
    if affects.got not in (None, mismatch.got, without_bits):
        return f"known issue {entry.issue} gets {affects.got}"
    count = case.mismatch_count or len(case.mismatches)
    if affects.mismatches not in (None, count):
        return f"known issue {entry.issue} has {affects.mismatches} mismatches, not {count}"
    return None


def _needs_gpu(case: Case, reason: str) -> Case:
    # What the CPU saw is dropped, so that nobody compares it.
    return Case(case.id, case.wanted, "needs-gpu", reason=reason, issues=case.issues)


def _ids(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(entry.issue for entry in entries))
