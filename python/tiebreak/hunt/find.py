"""One fault, as a worker reports it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Find:
    stage: str  # front end, ptxas, unknown, compile or run
    symptom: str  # a kind of wrong result, or a diagnostic
    operations: tuple[str, ...] = ()  # the family of each
    case: str = ""  # its id; none if no one program is at fault
    cost: int = 0  # lower for a simpler program
    got: str = ""
    want: str = ""
    source: str = ""  # the device code of the case alone
    ptx: str = ""  # of that
    batch: str = ""  # the source that showed it, if the case alone was not seen to
    suite_case: str = ""
    known_as: str = ""  # the issue that would have explained it, had it not been forgotten
    # For the reproducer's host code.
    result_type: str = ""
    offset: int = 0
    size: int = 0
    filling: str = ""
    ending: tuple[str, ...] = ()


def from_fields(lines: Mapping[str, Sequence[str]]) -> Find:
    def value(name: str) -> object:
        kind, text = Find.__annotations__[name], "\n".join(lines[name])
        return text if kind is str else int(text) if kind is int else tuple(lines[name])

    return Find(**{name: value(name) for name in lines})  # type: ignore[arg-type]
