"""What the workers of one hunt share: its finds, its tally and each variant's description."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from tiebreak.build.suite import Variant
from tiebreak.hunt import groups, tally
from tiebreak.hunt.find import Find
from tiebreak.hunt.groups import Group
from tiebreak.hunt.tally import Searched, Tally
from tiebreak.hunt.worker import Message
from tiebreak.results import Device
from tiebreak.support import targets, versions

# After so many reduced finds, a group takes in those that differ only in their constants.
_FINDS_TO_GENERALISE = 3


class Ledger:
    """Any thread may call any method."""

    def __init__(
        self,
        output: Path,
        scratch: Path,
        seed: int,
        device: Device,
        announce: Callable[[Group], None],
    ) -> None:
        where = device.name if device.kind == "gpu" else "the CPU"
        name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        self.tally = Tally(tally.FORMAT, name, seed, where, {})
        self.found: dict[str, Group] = {}
        self.recognised: set[str] = set()  # the forgotten issues that a find is, on any variant
        self.finished = 0  # tasks
        self.learns = True  # a fault that has been found explains later ones
        self._output, self._scratch, self._device = output, scratch, device
        self._announce = announce
        self._finds = Counter[tuple[str, str]]()
        self._suspects: dict[object, list[str]] = defaultdict(list)  # by their unfinished task
        self._lock = threading.Lock()

    def description(self, variant: Variant) -> Path:
        return self._scratch / f"{Path(variant.name).name}.variant"

    def describe(self, variant: Variant, known: Iterable[Message]) -> None:
        numbers = versions.components(variant.version)[0], targets.number(variant.target)
        traits = [variant.compiler, *map(str, numbers), variant.mode, self._device.kind]
        self._append(variant, [traits, *known])

    def enter(self, variant: Variant, operations: dict[str, int]) -> None:
        with self._lock:
            self.tally.variants[variant.name] = Searched(operations)

    def count(self, variant: Variant, message: Message) -> None:
        with self._lock:
            searched = self.tally.variants[variant.name]
            match message:
                case ["judged", programs, results, marks]:
                    searched.programs += int(programs)
                    searched.results += int(results)
                    searched.cover(map(int, marks.split()))
                case ["unjudged", count, reason]:
                    # The place in the PTX would make each reason another.
                    reason = reason.partition(", at '")[0].rpartition(": ")[2]
                    searched.unjudged[reason] = searched.unjudged.get(reason, 0) + int(count)
                case ["explained" | "avoided" as kind, name]:
                    counts = getattr(searched, kind)
                    counts[name] = counts.get(name, 0) + 1
                case ["recognised", issue]:
                    self.recognised.add(issue)

    def suspect(self, task: object, case: str) -> None:
        with self._lock:
            self._suspects[task].append(case)

    def leave_untried(self, variant: Variant, case: str, reason: str) -> None:
        with self._lock:
            self.tally.untried += (f"{case} on {variant.name}: {reason}",)

    def finish(self, task: object, busy: float, compiling: float) -> None:
        with self._lock:
            self._suspects.pop(task, None)
            self.finished += 1
            self.tally.busy_seconds += busy
            self.tally.compiling_seconds += compiling

    def file(self, variant: Variant, find: Find, right_rows: str = "") -> Group | None:
        """Gives the group if it is new to this hunt. Its program was right at `right_rows`."""
        group = Group(find, variant.toolchain, self.tally.device, (variant.name,))
        with self._lock:
            is_new = group.name not in self.found
            self.found[group.name] = groups.add(self._output, group)
            self.recognised.add(find.known_as)
            self._teach(variant, group, right_rows)
            if is_new:
                self._announce(group)
        return group if is_new else None

    def file_for_others(self, group: Group, variants: Sequence[Variant], right_rows: str) -> None:
        with self._lock:
            names = tuple(variant.name for variant in variants)
            self.found[group.name] = groups.add(self._output, replace(group, variants=names))
            for variant in variants:
                self._teach(variant, group, right_rows)

    def save(self) -> None:
        with self._lock:
            self._save()

    def close(self) -> None:
        """Saves the tally. A thread that is still at work can add nothing afterwards."""
        self._lock.acquire()
        if self.tally.variants:
            self._save()

    def _save(self) -> None:
        self.tally.unreduced = tuple(case for each in self._suspects.values() for case in each)
        self.tally.save(self._output)

    def _teach(self, variant: Variant, group: Group, right_rows: str) -> None:
        self._finds[variant.name, group.name] += 1
        is_common = self._finds[variant.name, group.name] >= _FINDS_TO_GENERALISE
        kind = "rejected" if group.best.stage == "compile" else "wrong"
        if group.best.case and self.learns:
            reach = "any constant" if is_common else "these constants"
            self._append(variant, [["found", group.name, kind, group.best.case, reach, right_rows]])

    def _append(self, variant: Variant, lines: Iterable[Message]) -> None:
        # In one write, so that no worker reads half a line.
        with self.description(variant).open("ab", buffering=0) as file:
            file.write("".join("\t".join(line) + "\n" for line in lines).encode())
