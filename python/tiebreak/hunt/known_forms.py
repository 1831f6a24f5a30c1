"""known-forms.toml: how a hunt recognises the known issues. See docs/hunting.md."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tiebreak.build.suite import KNOWN_FORMS, Suite, nearest
from tiebreak.build.toolchain import Toolchain
from tiebreak.expected.known_issues import Affects, Compiler, Issue
from tiebreak.support import files, records
from tiebreak.support.errors import UserError

FORMAT = 1

_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")


@dataclass(frozen=True)
class Form:
    of: tuple[str, ...]  # patterns, in which {x|y} is a choice
    issue: str = ""
    permitted: str = ""  # in place of an issue: what a compiler's own documents allow it
    compiler: tuple[Compiler, ...] = ()  # which that is
    types: tuple[str, ...] = ()  # that a may have
    constant: tuple[str, ...] = ()  # those of a to d that match only a constant expression
    when: str = ""
    gives: str = ""
    least_lanes: int = 0  # of a program's vectors
    spreads: bool = False  # to the operations around a match, each of which is x in when and gives
    any_spelling: bool = False  # fmin also matches fminf, __hmin and their like


@dataclass(frozen=True)
class _File:
    format: int
    form: tuple[Form, ...] = ()


@dataclass(frozen=True)
class KnownForms:
    forms: Sequence[Form]
    issues: dict[str, Issue]

    def lines(self, toolchain: Toolchain, on_gpu: bool, forgetting: bool) -> Iterator[list[str]]:
        """For the description of a variant that bin/tiebreak-hunt reads."""
        for form in self.forms:
            if not (kind := self._kind(form, toolchain, on_gpu)):
                continue
            status = "forgotten" if forgetting and form.issue and kind != "rejected" else "known"
            name = form.issue or f"permitted: {form.permitted}"
            for pattern in itertools.chain.from_iterable(map(_expanded, form.of)):
                types, lanes = ",".join(form.types), str(form.least_lanes)
                fields = [name, kind, pattern, types, form.when, form.gives, lanes]
                fields += ["".join(form.constant), "spreads" * form.spreads]
                fields.append("any spelling" * form.any_spelling)
                yield [status, *(" ".join(each.split()) for each in fields)]

    def forgettable(self, toolchain: Toolchain, on_gpu: bool) -> set[str]:
        """The issues whose wrong results a hunt on this toolchain could find again."""
        lines = self.lines(toolchain, on_gpu, forgetting=True)
        return {name for status, name, *_ in lines if status == "forgotten"}

    def _kind(self, form: Form, toolchain: Toolchain, on_gpu: bool) -> str:
        """Empty if the form is not this toolchain's."""
        if form.permitted:
            return "wrong" * (toolchain.compiler in form.compiler)
        affects = self.issues[form.issue].affects
        stages = {each.stage for each in affects if _shows(each, toolchain, on_gpu)}
        if stages == {"compile"} and (form.constant or not form.when):
            return "rejected"
        return "ptxas" if stages == {"ptxas"} else "wrong" * bool(stages)


def load(suite: Suite, issues: Sequence[Issue]) -> KnownForms:
    by_id = {issue.id: issue for issue in issues}
    forms: list[Form] = []
    for path in (folder / KNOWN_FORMS for folder in suite.test_folders):
        if not path.exists():
            continue
        file = records.decode(_File, files.read_toml(path), str(path), strict=True)
        if file.format != FORMAT:
            raise UserError(f"{path} has format {file.format}; this release reads {FORMAT}")
        for form in file.form:
            if bool(form.issue) == bool(form.permitted) or bool(form.issue) == bool(form.compiler):
                raise UserError(f"{path}: a form needs either issue, or permitted and compiler")
            if form.issue and form.issue not in by_id:
                hint = nearest(form.issue, by_id)
                raise UserError(f"{path}: there is no known issue {form.issue!r}{hint}")
        forms += file.form
    return KnownForms(forms, by_id)


def _shows(affects: Affects, toolchain: Toolchain, on_gpu: bool) -> bool:
    if affects.stage != "ptxas":
        return affects.applies_to(toolchain)
    # Any front end may hand ptxas what it gets wrong, whichever do so in the suite's own case.
    anywhere = replace(affects, compiler=("nvcc", "nvrtc", "clang"), version=None)
    return on_gpu and anywhere.applies_to(toolchain)


def _expanded(pattern: str) -> Iterator[str]:
    parts = _CHOICE.split(pattern)
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    return map("".join, itertools.product(*choices))
