"""One core's part of a hunt: it gives tasks to its worker, and compiles what that asks for."""

import time
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tiebreak.build.suite import Suite, Variant
from tiebreak.hunt import carried, compiler, find
from tiebreak.hunt.compiler import Compiled, Rejected
from tiebreak.hunt.find import Find
from tiebreak.hunt.groups import Group
from tiebreak.hunt.ledger import Ledger
from tiebreak.hunt.worker import Hung, Message, Worker
from tiebreak.results import Device
from tiebreak.run import placement
from tiebreak.support import files
from tiebreak.support.errors import UserError

_TRIVIAL_CASE = "[a](i32 0)"


@dataclass(frozen=True)
class Plan:
    suite: Suite
    device: Device
    variants: Sequence[Variant]
    keep_batches: Path | None = None
    carried_batches: Path | None = None


@dataclass(frozen=True, eq=False)
class Task:
    variant: Variant
    seed: int = 0
    number: int = 0
    case: str = ""  # to try in place of a batch
    compiled: carried.Batch | None = None


class Hand:
    def __init__(self, plan: Plan, ledger: Ledger, worker: Worker) -> None:
        self._plan, self._ledger, self._worker = plan, ledger, worker
        self._compiling = 0.0
        self._new_groups: list[tuple[Group, str]] = []

    def prepare(self, variant: Variant) -> None:
        listed = self._converse(Task(variant), "list")
        self._ledger.enter(variant, {name: int(pairs) for _, pairs, name in listed})
        if not self._plan.carried_batches and self._alone(variant, _TRIVIAL_CASE) != "right":
            self._worker.source.write_text("__global__ void kernel() {}\n")
            failure = self._compile(Task(variant), "")
            why = failure.diagnostic if isinstance(failure, Rejected) else "it cannot copy an int"
            raise UserError(f"cannot hunt on {variant.name}: {why}")

    def perform(self, task: Task) -> None:
        start, self._compiling = time.monotonic(), 0.0
        left_out = [task.compiled.left_out] if task.compiled else []
        # Each variant gets other programs, since a find is tried on all of them anyway.
        seed = task.seed ^ zlib.crc32(task.variant.name.encode())
        batch = ["batch", str(seed), str(task.number), *left_out]
        try:
            self._converse(task, *(["case", task.case] if task.case else batch))
        except Hung as hung:
            source = files.read_text(self._worker.source)
            self._ledger.file(task.variant, Find("run", str(hung), batch=source))
        while self._new_groups:
            self._try_on_others(*self._new_groups.pop())
        self._ledger.finish(task, time.monotonic() - start, self._compiling)

    def _try_on_others(self, group: Group, right_rows: str) -> None:
        if group.best.batch:
            return
        same = "rejected" if group.best.stage == "compile" else "wrong"
        others = [each for each in self._plan.variants if each.name not in group.variants]
        sharing = [each for each in others if self._alone(each, group.best.case) == same]
        self._ledger.file_for_others(group, sharing, right_rows)

    def _alone(self, variant: Variant, case: str) -> str:
        answers = self._converse(Task(variant), "alone", case)
        return answers[0][1] if answers else "wrong"  # it has lost the device

    def _converse(self, task: Task, request: str, *arguments: str) -> list[Message]:
        """Gives the messages that answer the request itself."""
        answers = []
        fields, right_rows = defaultdict(list), ""
        description = str(self._ledger.description(task.variant))
        for message in self._worker.ask([request, description, *arguments]):
            match message:
                case ["compile", note]:
                    self._worker.reply(_as_reply(self._compile(task, note)))
                case ["field", name, *line]:
                    fields[name].append("\t".join(line))
                case ["right", rows]:
                    right_rows = rows
                case ["suspect", case]:
                    self._ledger.suspect(task, case)
                case ["untried", reason]:
                    self._ledger.leave_untried(task.variant, task.case, reason)
                case ["find"]:
                    self._file(task, find.from_fields(fields), right_rows)
                    fields, right_rows = defaultdict(list), ""
                    self._worker.reply(["filed"])
                case ["operation" | "outcome", *_]:
                    answers.append(message)
                case _:
                    self._ledger.count(task.variant, message)
        return answers

    def _file(self, task: Task, found: Find, right_rows: str) -> None:
        if group := self._ledger.file(task.variant, found, right_rows):
            self._new_groups.append((group, right_rows))

    def _compile(self, task: Task, note: str) -> Compiled | Rejected | None:
        plan, variant, source = self._plan, task.variant, self._worker.source
        is_whole_batch = note.startswith("without") and not task.case
        if plan.carried_batches:
            if task.compiled and is_whole_batch:
                return carried.unpack(plan.carried_batches, task.compiled, source)
            return None
        keeps = plan.keep_batches if is_whole_batch else None
        stand_in = placement.uses_stand_in(plan.device, variant) or bool(keeps and variant.card)
        start = time.monotonic()
        outcome = compiler.compile_source(plan.suite, variant, source, stand_in)
        self._compiling += time.monotonic() - start
        if keeps and isinstance(outcome, Compiled):
            left_out, digest = note.removeprefix("without"), carried.digest(source)
            card = variant.card if stand_in else ""
            batch = carried.Batch(variant.toolchain, card, task.seed, task.number, left_out, digest)
            carried.save(keeps, batch, outcome)
        return outcome


def _as_reply(outcome: Compiled | Rejected | None) -> Message:
    if isinstance(outcome, Compiled):
        return ["ok", str(outcome.image or ""), str(outcome.ptx)]
    return ["rejected", outcome.diagnostic] if outcome else ["unavailable", ""]
