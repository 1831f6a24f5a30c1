"""From which version to which an issue has been seen, and which version is the first without it."""

import sys
import typing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tiebreak.expected.catalogue import Fault, Trial
from tiebreak.expected.known_issues import Compiler
from tiebreak.support import versions

Product = Literal["clang", "CUDA"]


@dataclass(frozen=True)
class Span:
    """The pins give the versions that showed it. The issue's ranges give those that are free."""

    compiler: Compiler
    product: Product  # whose versions these are
    first_seen: str
    last_seen: str
    absent_before: str  # the newest older version that is free of it; empty if none was tested
    gone_in: str  # the oldest newer one


def spans(fault: Fault) -> Iterator[Span]:
    for compiler in typing.get_args(Compiler):
        trials = [
            t for t in fault.trials if t.toolchain.compiler == compiler and not _is_drivers(t)
        ]
        if not any(trial.showed for trial in trials):
            continue
        if compiler == "clang":
            yield _span(compiler, "clang", trials)
        if compiler != "clang" or any(trial.affects.cuda for trial in trials):
            yield _span(compiler, "CUDA", trials)


def _is_listed(trial: Trial) -> bool:
    """A range may end within a release. The pins then tell on which side the tested update is."""
    last_update = replace(trial.toolchain, cuda_version=f"{trial.toolchain.cuda}.{sys.maxsize}")
    return trial.affects.applies_to(trial.toolchain if trial.showed else last_update)


def _is_drivers(trial: Trial) -> bool:
    """The driver's own ptxas says nothing of any toolkit's."""
    return trial.affects.stage == "ptxas" and trial.toolchain.build == "jit"


def _span(compiler: Compiler, product: Product, trials: Sequence[Trial]) -> Span:
    def version(trial: Trial) -> str:
        return trial.toolchain.version if product == "clang" else trial.toolchain.cuda

    bad = {version(trial) for trial in trials if trial.showed}
    first, last = (pick(bad, key=versions.components) for pick in (min, max))
    comparable = [trial for trial in trials if _applies_but_for(product, trial)]
    listed = {version(t) for t in comparable if _is_listed(t)}
    free = sorted({version(trial) for trial in comparable} - listed, key=versions.components)
    older = [each for each in free if versions.in_range(each, f"<{first}")]
    newer = [each for each in free if versions.in_range(each, f">{last}")]
    return Span(compiler, product, first, last, "".join(older[-1:]), "".join(newer[:1]))


def _applies_but_for(product: Product, trial: Trial) -> bool:
    """Another mode or target that is free of the issue says nothing of a version."""
    affects = trial.affects
    if product == "CUDA":
        affects = replace(affects, cuda=None)
    if product == "clang" or trial.toolchain.compiler != "clang":
        affects = replace(affects, version=None)
    return affects.applies_to(trial.toolchain)
