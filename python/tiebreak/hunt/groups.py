"""Finds, the groups that they fall into, and the folder that holds each group."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tiebreak.build.toolchain import Toolchain
from tiebreak.hunt import reproducer
from tiebreak.hunt.find import Find
from tiebreak.support import files, records

RECORD = "group.json"
_MOST_EXAMPLES = 20


@dataclass(frozen=True)
class Group:
    """Finds that seem to have one cause."""

    best: Find  # the simplest of those that were confirmed
    toolchain: Toolchain  # that it was found with
    device: str
    variants: tuple[str, ...]  # that have the fault
    examples: tuple[str, ...] = ()  # the other reduced cases

    @property
    def name(self) -> str:
        find = self.best
        what = [] if find.stage == "compile" else [find.symptom]
        words = re.findall("[A-Za-z0-9]+", " ".join([find.stage, *what, *find.operations]))
        cause = "\n".join([find.stage, find.symptom, *find.operations]) + find.known_as
        return f"{'-'.join(words).lower()[:60]}-{hashlib.sha256(cause.encode()).hexdigest()[:6]}"

    def joined(self, other: "Group") -> "Group":
        first, second = sorted([self, other], key=lambda g: (bool(g.best.batch), g.best.cost))
        cases = {*self.examples, *other.examples, second.best.case} - {first.best.case, ""}
        return replace(
            first,
            variants=tuple(sorted({*self.variants, *other.variants})),
            examples=tuple(sorted(cases, key=lambda case: (len(case), case))[:_MOST_EXAMPLES]),
        )


def read_all(folder: Path) -> Iterator[Group]:
    marks = [*folder.glob(f"*/{RECORD}"), *folder.glob("*/cases.txt")]
    for own in sorted({path.parent for path in marks}):
        yield records.read_json(Group, own / RECORD)


def add(folder: Path, group: Group) -> Group:
    """Joins it to what the folder holds already."""
    own = folder / group.name
    if (own / RECORD).exists():
        group = records.read_json(Group, own / RECORD).joined(group)
    own.mkdir(exist_ok=True)
    files.replace_text(own / RECORD, json.dumps(records.encode(group), indent=1) + "\n")
    for name, text in reproducer.files_of(group.best, group.toolchain, group.device).items():
        files.replace_text(own / name, text) if text else (own / name).unlink(missing_ok=True)
    files.replace_text(own / "variants.txt", "".join(f"{name}\n" for name in group.variants))
    cases = filter(None, [group.best.case, *group.examples])
    files.replace_text(own / "cases.txt", "".join(f"{case}\n" for case in cases))
    return group
