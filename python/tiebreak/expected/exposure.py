"""Which known issues one set-up has, and how far that has been tested."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tiebreak.build.toolchain import Build, Toolchain
from tiebreak.expected import sites
from tiebreak.expected.catalogue import Fault, Trial
from tiebreak.expected.pins import BUILD, PROGRAM
from tiebreak.support import versions
from tiebreak.support.errors import UserError

_TOOLCHAIN = re.compile(
    r"(?P<nvidia>nvcc|nvrtc)(?:-cuda)?-(?P<release>[0-9]+\.[0-9]+)(?:\.[0-9]+)?"
    r"|clang-(?P<major>[0-9]+)(?:\.[0-9]+)*(?:-cuda-(?P<cuda>[0-9]+\.[0-9]+)(?:\.[0-9]+)?)?"
)

# The parts of a set-up, each with the words for a fault that was seen only with others.
_PARTS: dict[str, Callable[[Toolchain], str]] = {
    "with clang": lambda each: each.version * (each.compiler == "clang"),
    "with CUDA": lambda each: each.cuda,
    "at": lambda each: each.mode,
    "for": lambda each: each.target,
    "built as": lambda each: each.build,
}


@dataclass(frozen=True)
class Exposure:
    fault: Fault
    caveat: str = ""  # empty if it has been seen on this very set-up
    is_regression: bool = False  # from the set-up that it is compared with


def set_up(name: str, mode: str, target: str, build: Build, faults: Sequence[Fault]) -> Toolchain:
    """A clang without a toolkit gets the one with which it was tested most."""
    if not (match := _TOOLCHAIN.fullmatch(name.lower())):
        examples = "nvcc-13.0, nvrtc-13.5, clang-22 or clang-22-cuda-12.6"
        raise UserError(f"{name!r} is no toolchain's name, unlike {examples}")
    if not re.fullmatch("sm_[0-9]+[af]?", target):
        raise UserError(f"{target!r} is no target, unlike sm_89")
    if match["nvidia"]:
        toolchain = sites.describe(match["nvidia"], "", match["release"], mode, target)
    else:
        cuda = match["cuda"] or _usual_toolkit(match["major"], faults)
        toolchain = sites.describe("clang", match["major"], cuda, mode, target)
    return replace(toolchain, build=build)


def _usual_toolkit(major: str, faults: Sequence[Fault]) -> str:
    clangs = [each for each in _tested(faults) if each.compiler == "clang"]
    own = [each for each in clangs if each.version == major]
    if not (counts := Counter(each.cuda for each in own or clangs)):
        raise UserError(f"name clang's toolkit too, as in clang-{major}-cuda-13.0")
    return max(counts, key=lambda cuda: (counts[cuda], versions.components(cuda)))


def _tested(faults: Sequence[Fault]) -> set[Toolchain]:
    return {trial.toolchain for fault in faults for trial in fault.trials}


def was_tested(toolchain: Toolchain, faults: Sequence[Fault]) -> bool:
    """In any mode, and for any target."""
    return any(each.name == toolchain.name for each in _tested(faults))


def of(toolchain: Toolchain, faults: Sequence[Fault]) -> list[Exposure]:
    """Worst first: by class, then what is certain, then what needs no library."""
    found = filter(None, (_exposure(toolchain, fault) for fault in faults))
    return sorted(found, key=lambda e: (e.fault.severity, bool(e.caveat), _is_in_library(e.fault)))


def is_regression(fault: Fault, old: Toolchain, new: Toolchain) -> bool:
    """The pins hold a case that has this fault with `new`, and is simply right with `old`."""
    for test in {affects.test for affects in fault.issue.affects}:
        pins = fault.pins_of(test)
        before, after = ([s for s in pins.seen if _is_of(s, each)] for each in (old, new))
        for was, now in itertools.product(before, after):
            if was.device != now.device:
                continue
            excused = {pin.subject for pin in pins.at(was)}
            wrong = {pin.subject for pin in pins.at(now) if fault.issue.id in pin.issues}
            if wrong - excused and excused.isdisjoint({BUILD, PROGRAM}):
                return True
    return False


def _is_of(site: sites.Site, toolchain: Toolchain) -> bool:
    return sites.toolchain_of(site.variant) == toolchain


def _is_in_library(fault: Fault) -> bool:
    return bool(fault.finding and fault.finding.stage == "library")


def _exposure(toolchain: Toolchain, fault: Fault) -> Exposure | None:
    if not (applying := [each for each in fault.issue.affects if each.applies_to(toolchain)]):
        return None
    here = [trial for trial in fault.trials if _as_compiled(trial) == toolchain]
    if any(trial.showed for trial in here):
        return Exposure(fault)
    showing = [_as_compiled(trial) for trial in fault.trials if trial.showed]
    if not (showing := [each for each in showing if each.compiler == toolchain.compiler]):
        return Exposure(fault, "its range includes this compiler, but no pinned run shows it")
    # On other targets and builds, a range may be wider than the fault. The CPU may miss a value.
    cleared = {t.affects for t in here if t.device == "gpu" or t.affects.stage == "compile"}
    if cleared.issuperset(applying):
        return None

    limits = "; ".join(_differences(toolchain, showing))
    in_ptxas = "a fault of ptxas, " * all(each.stage == "ptxas" for each in applying)
    seen = f"seen only {limits}" if limits else "seen on like set-ups, but not on this very one"
    return Exposure(fault, in_ptxas + seen)


def _as_compiled(trial: Trial) -> Toolchain:
    """A stand-in shows its own target's PTX, but the ptxas of the card that ran it."""
    if trial.card and trial.affects.stage == "ptxas":
        return replace(trial.toolchain, architectures=(trial.card,))
    return trial.toolchain


def _differences(toolchain: Toolchain, showing: Sequence[Toolchain]) -> Iterator[str]:
    for words, part in _PARTS.items():
        if part(toolchain) not in (values := set(map(part, showing))):
            yield f"{words} {_listed(values)}"


def _listed(values: Iterable[str]) -> str:
    return ", ".join(sorted(values, key=lambda value: (versions.components(value), value)))
