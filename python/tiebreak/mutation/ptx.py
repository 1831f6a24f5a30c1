"""A program's PTX, as text to edit."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from tiebreak.errors import UserError
from tiebreak.mutation.forms import Mutant, computes_floating_point

_FORM = re.compile(r"[\s{;]([a-z]\w*\.[\w.:]+)(?=\s)")

# What an abridged program has at the start of two functions of <tiebreak/grid.h>.
_PROLOGUES = {
    "_ZN8tiebreak6detail10start_gridI": "st.global.b32 [mutant_ran], 0;",
    "_ZN8tiebreak6detail7advanceEv": (
        "{ .reg .b32 %ran; .reg .pred %quit; ld.global.b32 %ran, [mutant_ran]; "
        "setp.eq.b32 %quit, %ran, 0; @%quit st.param.b32 [func_retval0], 0; @%quit ret; }"
    ),
}


def ask_executor(ptxrun: Path, *arguments: str | Path) -> str:
    answer = subprocess.run([ptxrun, *arguments], capture_output=True, text=True, check=False)
    if answer.returncode:
        raise UserError(answer.stderr.strip())
    return answer.stdout


def rewrite(ptx: str, form: str, instruction: Callable[[list[str]], str]) -> str:
    """Replaces each instruction of the form by what `instruction` makes of its operands."""
    literal = re.escape(form)
    return re.sub(
        rf"{literal}(?<=[\s{{;]{literal})\s+([^;]+);",
        lambda match: instruction([operand.strip() for operand in match[1].split(",")]),
        ptx,
    )


def floating_point_forms(ptx: str) -> frozenset[str]:
    return frozenset(filter(computes_floating_point, set(_FORM.findall(ptx))))


def mutate(ptx: str, mutant: Mutant, abridged: bool) -> str:
    """If `abridged`, a grid ends unprinted unless its first point runs the mutant.

    Grids take most of a run's time, and few of them have to do with any one form.
    """
    if not abridged:
        return rewrite(ptx, mutant.form, mutant.instruction)
    mark = " st.global.b32 [mutant_ran], 1;"
    ptx = rewrite(ptx, mutant.form, lambda operands: mutant.instruction(operands) + mark)
    for name, prologue in _PROLOGUES.items():
        # Only a definition has a brace before the next semicolon.
        ptx = re.sub(rf"{name}\w*\([^;{{]*\{{", rf"\g<0> {prologue}", ptx)
    return ptx.replace(".address_size 64", ".address_size 64 .global .b32 mutant_ran;", 1)
