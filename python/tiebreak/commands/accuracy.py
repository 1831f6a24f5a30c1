"""Print the worst errors that a run's accuracy sweeps measured, as Markdown tables."""

import argparse
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tiebreak import commands, results, sweeps
from tiebreak.results import Case
from tiebreak.support.errors import UserError
from tiebreak.sweeps import Sweep

_FORMATS = {"f32": "float", "f64": "double", "f16": "half"}
_OPERANDS = re.compile(r"(\.v2)?\([^()]*\)(?= where |$)")

_Row = dict[str, Sweep]  # by variant


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands.add_results(parser)
    commands.add_filter(parser)


def main(arguments: argparse.Namespace) -> int:
    path = commands.results_file(arguments)
    selects = re.compile(commands.name_filter(arguments)).search
    tables: dict[str, dict[str, _Row]] = defaultdict(lambda: defaultdict(dict))
    needing_gpu = 0
    for test in results.load(path).tests:
        cases = test.cases if selects(test.name) else ()
        needing_gpu += sum(map(_needs_gpu, cases))
        for sweep in filter(None, map(sweeps.read, cases)):
            if sweep.distance is not None:
                tables[sweep.format][sweep.id][test.variant] = sweep
    if needing_gpu:
        print(
            f"tiebreak: accuracy sweeps that only a GPU can measure are left out: {needing_gpu}",
            file=sys.stderr,
        )
    if not tables:
        raise UserError(f"{path} holds no accuracy sweep that the selected tests measured")
    order = sorted(tables, key=lambda name: [*_FORMATS, name].index(name))
    print("\n\n".join("\n".join(_table(name, list(tables[name].values()))) for name in order))
    return 0


def _needs_gpu(case: Case) -> bool:
    """Whether it is an accuracy sweep of which a run on the CPU kept no measurement."""
    unmeasured = case.outcome == "needs-gpu" and not case.notes
    return unmeasured and sweeps.is_sweep(case) and not case.wanted.endswith(", exact")


def _table(format_name: str, rows: Sequence[_Row]) -> Iterator[str]:
    variants = list(dict.fromkeys(variant for row in rows for variant in row))
    yield f"## {_FORMATS.get(format_name, format_name)}\n"
    yield _line("Function", "Documented bound", *variants)
    yield "|---|---|" + "--:|" * len(variants)
    for row in rows:
        sweep = next(iter(row.values()))
        function, _, domain = _OPERANDS.sub("", sweep.id).partition(" where ")
        name = f"`{function}`, {domain}" if domain else f"`{function}`"
        bound = sweep.bound.removeprefix("within ").replace("no documented bound", "none")
        yield _line(name, bound, *(_cell(row[v]) if v in row else "" for v in variants))


def _line(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _cell(sweep: Sweep) -> str:
    error = sweep.worst.error if sweep.worst else None
    if error is None:
        text = "at most 0.25" if sweep.unit == "ulp" else "0"
    elif sweep.unit == "ulp":
        text = f"{error:.2f}" if error < 1e5 else f"{error:.2e}"
    else:
        text = f"2^{math.log2(error):.2f}" if "2^" in sweep.bound else f"{error:.2e}"
    text = f"**{text}**" if sweep.mismatches else text
    return f"{text} (thinned)" if sweep.thinned else text
