"""What hunts have searched and found, for people to read."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tiebreak.hunt import groups, tally
from tiebreak.hunt.groups import Group
from tiebreak.hunt.tally import Searched, Tally
from tiebreak.support import files

_UNREDUCED = "unreduced.txt"


def write(folder: Path) -> None:
    """For all the hunts that the folder holds."""
    tallies = list(tally.read_all(folder))
    text = render(tallies, list(groups.read_all(folder)))
    files.replace_text(folder / "summary.txt", text + "\n")
    if unreduced := [f"{case}\n" for each in tallies for case in each.unreduced]:
        files.replace_text(folder / _UNREDUCED, "".join(unreduced))
    files.replace_text(folder / "coverage.txt", "\n".join(_coverage(_by_variant(tallies))) + "\n")


def render(tallies: Sequence[Tally], found: Sequence[Group]) -> str:
    searched = _by_variant(tallies)
    parts = [_search(tallies, searched), _known(searched, found), _found(found, tallies)]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def rediscovery(forgotten: set[str], recognised: set[str]) -> str:
    missed = sorted(forgotten - recognised)
    verdict = f"Known issues found again: {len(forgotten) - len(missed)} of {len(forgotten)}"
    return "\n  not ".join([verdict, *missed])


def headline(group: Group) -> str:
    find = group.best
    outcome = f"gives {find.got}, not {find.want}" if find.got else find.symptom
    return f"{find.stage}: {find.case or 'a whole batch'} {outcome}"


def _by_variant(tallies: Sequence[Tally]) -> dict[str, Searched]:
    names = sorted({name for each in tallies for name in each.variants})
    return {
        name: functools.reduce(
            Searched.joined, [each.variants[name] for each in tallies if name in each.variants]
        )
        for name in names
    }


def _search(tallies: Sequence[Tally], searched: dict[str, Searched]) -> Iterator[str]:
    for each in tallies:
        yield f"Seed {each.seed}: {each.programs:,} programs on {each.device}."
        if each.compiling_seconds:
            speed, share = (
                each.programs / each.busy_seconds,
                each.compiling_seconds / each.busy_seconds,
            )
            yield f"  {speed:,.0f} a second for each core; compilers took {share:.0%} of the time."
    width = max(map(len, ["Variant", *searched]))
    yield ""
    yield f"{'Variant':{width}}    Programs  Not judged   Operations            Pairs"
    for name, one in searched.items():
        _, singles, pairs, all_pairs = zip(*one.coverage(), strict=True)
        yield (
            f"{name:{width}} {one.programs:>11,} {one.unjudged_share:>11.1%}"
            f" {f'{sum(singles)}/{len(singles)}':>12} {f'{sum(pairs)}/{sum(all_pairs)}':>16}"
        )
    reasons = sum((Counter(one.unjudged) for one in searched.values()), Counter[str]())
    for reason, count in reasons.most_common(5):
        yield f"  {count:,} results were not judged: {reason}"


def _known(searched: dict[str, Searched], found: Sequence[Group]) -> Iterator[str]:
    new = {group.name for group in found}
    for title, counts in [
        ("Known issues that showed:", [one.explained for one in searched.values()]),
        ("Left out as known not to compile:", [one.avoided for one in searched.values()]),
    ]:
        total = sum(map(Counter, counts), Counter[str]())
        if known := sorted(total.keys() - new):
            yield title
            for name in known:
                yield f"  {name}, in {total[name]:,} program{'s' * (total[name] > 1)}"


def _found(found: Sequence[Group], tallies: Sequence[Tally]) -> Iterator[str]:
    yield from (f"Not tried: {line}" for each in tallies for line in each.untried)
    if unreduced := sum(len(each.unreduced) for each in tallies):
        yield f"{unreduced} wrong cases were not yet reduced; give {_UNREDUCED} to --cases."
    if found:
        yield f"New groups of finds: {len(found)}"
    elif not unreduced and not any(each.untried for each in tallies):
        yield "Nothing new was found."
    for group in sorted(found, key=lambda each: each.name):
        yield f"  {group.name}{' (not confirmed alone)' * bool(group.best.batch)}"
        yield f"    {headline(group)}"
        if group.best.known_as:
            yield f"    which is the known issue {group.best.known_as}"
        if group.examples:
            yield f"    and {len(group.examples)} more in cases.txt, which may have other causes"
        yield f"    on {', '.join(group.variants)}"


def _coverage(searched: dict[str, Searched]) -> Iterator[str]:
    yield "Each operation, and with how many of the operations that can give its operands it was"
    yield "judged. A dash marks one that was not judged at all."
    for name, one in searched.items():
        yield f"\n{name}"
        for operation, is_judged, pairs, all_pairs in one.coverage():
            yield f"{f'{pairs}/{all_pairs}' if is_judged else '-':>10}  {operation}"
