"""Generate programs, and reduce those that a compiler gets wrong. Exits with 1 if any is new."""

import argparse
import contextlib
import functools
import itertools
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tiebreak import commands
from tiebreak.build import suite
from tiebreak.build.suite import Suite, Variant
from tiebreak.hunt import carried, groups, known_forms, selection, summary, tally
from tiebreak.hunt.crew import Crew
from tiebreak.hunt.groups import Group
from tiebreak.hunt.hand import Plan, Task
from tiebreak.hunt.ledger import Ledger
from tiebreak.run import device, runner
from tiebreak.support import files
from tiebreak.support.errors import UserError

_DEFAULT_MINUTES = 10
_MOST_UNJUDGED = 0.05
_SECONDS_BETWEEN_LINES = 30  # of progress, where they cannot overwrite each other


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("variants", nargs="*", metavar="VARIANT", help="default: all of this tree")
    add("--minutes", type=float, metavar="N", help=f"how long (default: {_DEFAULT_MINUTES})")
    add("--batches", type=int, metavar="N", help="stop after N batches on each variant")
    add("--seed", type=int, default=0, metavar="S", help="chooses the programs (default: 0)")
    add("--output", type=Path, metavar="DIR", help="instead of hunt/ in the build tree or archive")
    add("-j", "--jobs", type=int, metavar="N", help="compilers at a time (default: one a core)")
    add("--forget-known", action="store_true", help="report known wrong results as if new")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--cases", type=Path, metavar="FILE", help="try these cases, one on each line")
    instead("--keep-batches", type=Path, metavar="DIR", help="keep them for another machine")
    instead("--run-batches", type=Path, metavar="DIR", help="run those, and compile nothing")
    instead("--merge", type=Path, nargs="+", metavar="DIR", help="join other hunts' output")


def main(arguments: argparse.Namespace) -> int:
    _check_numbers(arguments)
    output: Path = (arguments.output or commands.suite_root(arguments) / "hunt").absolute()
    if arguments.merge:
        return _merge(arguments.merge, output)
    loaded = suite.load(commands.suite_root(arguments))
    if (chosen := device.choose(loaded)).kind == "none":
        raise UserError(f"a hunt must run its programs, and cannot: {chosen.reason}")
    known = known_forms.load(loaded, runner.load_issues(loaded))
    batches = list(carried.read_all(arguments.run_batches)) if arguments.run_batches else []
    variants = selection.select(_offered(loaded, batches), arguments.variants, chosen)
    tasks = _tasks(arguments, variants, batches)
    is_endless = not (arguments.batches or arguments.cases or batches)
    minutes = arguments.minutes or (_DEFAULT_MINUTES if is_endless else math.inf)
    tool, on_gpu = _built_tool(loaded), chosen.kind == "gpu"
    for folder in filter(None, [output, arguments.keep_batches]):
        folder.mkdir(parents=True, exist_ok=True)
    summary.write(output)  # a folder that is damaged or not ours shows now, not at the end
    print(device.describe(chosen), flush=True)

    with tempfile.TemporaryDirectory(prefix="tiebreak-", ignore_cleanup_errors=True) as scratch:
        os.environ["TMPDIR"] = scratch  # for a compiler that is stopped
        seed = batches[0].seed if batches else arguments.seed
        ledger = Ledger(output, Path(scratch), seed, chosen, _announce)
        ledger.learns = not arguments.cases  # each of those is to be judged for itself
        for variant in variants:
            ledger.describe(variant, known.lines(variant, on_gpu, arguments.forget_known))
        plan = Plan(loaded, chosen, variants, arguments.keep_batches, arguments.run_batches)
        jobs = arguments.jobs or len(os.sched_getaffinity(0))
        crew = Crew(plan, ledger, tool, Path(scratch), jobs)
        try:
            # To be stopped is a normal way for a hunt to end.
            with contextlib.suppress(KeyboardInterrupt, SystemExit):
                crew.prepare()
                ledger.save()
                crew.perform(iter(tasks), 60 * minutes, functools.partial(next, _progress(ledger)))
        finally:
            ledger.close()
            summary.write(output)

    found = list(ledger.found.values())
    print(f"{_clearing()}\n{summary.render([ledger.tally], found)}\n")
    if arguments.forget_known:
        forgotten = {name for each in variants for name in known.forgettable(each, on_gpu)}
        print(summary.rediscovery(forgotten, ledger.recognised))
    print(f"Output: {output}")
    status = _status(found, [ledger.tally])
    if not status and isinstance(tasks, list) and ledger.finished < len(tasks):
        raise UserError(f"it ended after {ledger.finished} of the {len(tasks)} cases or batches")
    return status


def _status(found: Sequence[Group], tallies: Sequence[tally.Tally]) -> int:
    """To have found nothing counts only if the hunt could see."""
    if found or any(each.unreduced for each in tallies):
        return 1
    if untried := [line for each in tallies for line in each.untried]:
        raise UserError(f"cannot try {untried[0]}")
    if not any(each.programs for each in tallies):
        raise UserError("no program was judged")
    for name, searched in (entry for each in tallies for entry in each.variants.items()):
        if not searched.programs:
            raise UserError(f"no program was judged on {name}; hunt for longer")
        if (share := searched.unjudged_share) > _MOST_UNJUDGED:
            raise UserError(f"{share:.0%} of the results on {name} were not judged")
    return 0


def _check_numbers(arguments: argparse.Namespace) -> None:
    for option in ("minutes", "batches", "jobs"):
        if (value := getattr(arguments, option)) is not None and not value > 0:
            raise UserError(f"--{option} is {value}; it must be above 0")
    if not 0 <= arguments.seed < 2**64:
        raise UserError(f"--seed is {arguments.seed}; give a number from 0 to 2^64 - 1")


def _merge(folders: Sequence[Path], output: Path) -> int:
    tallies = []
    for folder in folders:
        if not (own := list(tally.read_all(folder))):
            raise UserError(f"{folder} is not the output of a hunt")
        tallies += own
    found = [group for folder in folders for group in groups.read_all(folder)]
    output.mkdir(parents=True, exist_ok=True)
    for each in tallies:
        each.save(output)
    for group in found:
        groups.add(output, group)
    summary.write(output)
    print(f"{files.read_text(output / 'summary.txt')}\nOutput: {output}")
    return _status(list(groups.read_all(output)), list(tally.read_all(output)))


def _offered(loaded: Suite, batches: Sequence[carried.Batch]) -> Sequence[Variant]:
    if batches:
        return [Variant(**vars(b.toolchain), library_dirs=(), card=b.card) for b in batches]
    if loaded.packaged:
        raise UserError("an archive has no compilers; give it compiled batches with --run-batches")
    return loaded.variants


def _tasks(
    arguments: argparse.Namespace, variants: Sequence[Variant], batches: Sequence[carried.Batch]
) -> Iterable[Task]:
    """A list, if all of them must be done."""
    if batches:
        named = {variant.name: variant for variant in variants}
        wanted = [b for b in batches if b.toolchain.name in named]
        return [Task(named[b.toolchain.name], b.seed, b.number, compiled=b) for b in wanted]
    if arguments.cases:
        lines = (" ".join(line.split()) for line in files.read_text(arguments.cases).splitlines())
        cases = [line for line in lines if line and not line.startswith("#")]
        return [Task(variant, case=case) for case in cases for variant in variants]
    numbers = itertools.islice(itertools.count(), arguments.batches)
    return (Task(variant, arguments.seed, number) for number in numbers for variant in variants)


def _built_tool(loaded: Suite) -> Path:
    if not (tool := loaded.hunter):
        raise UserError(f"a hunt needs the executor: {loaded.ptxrun.absent}")
    tree = tool.parent.parent
    if not loaded.packaged and (tree / "CMakeCache.txt").exists():
        if not tool.exists():
            print(f"Building {tool.name}, which takes about a minute", flush=True)
        command = [loaded.manifest["build"]["cmake"], "--build", tree, "--target", tool.name]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            raise UserError(f"cannot build {tool}:\n{done.stdout}{done.stderr}")
    if not tool.exists():
        raise UserError(f"there is no {tool}; build the target {tool.name} before you pack or copy")
    return tool


def _clearing() -> str:
    return "\r\033[K" * sys.stdout.isatty()


def _announce(group: Group) -> None:
    print(f"{_clearing()}New on {group.toolchain.name}, {summary.headline(group)}", flush=True)


def _progress(ledger: Ledger) -> Iterator[None]:
    """Each step shows how far the hunt is, and now and then saves that."""
    start = last = time.monotonic()
    while True:
        now = time.monotonic()
        minutes, seconds = divmod(int(now - start), 60)
        line = (
            f"{minutes}:{seconds:02}  {ledger.tally.programs:,} programs, {len(ledger.found)} new"
        )
        if is_due := now - last >= _SECONDS_BETWEEN_LINES:
            ledger.save()
            last = now
        if is_due or sys.stdout.isatty():
            print(_clearing() + line, end="" if sys.stdout.isatty() else "\n", flush=True)
        yield
