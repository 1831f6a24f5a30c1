"""Mutants that reach their result through another format, and so round twice.

The first step rounds to nearest, as it does in a compiler that lacks the instruction. Widened
arithmetic gives the same NaN as before, so that only its rounding can get it killed.
"""

import re

_ROUNDING = r"(?:\.(?P<rounding>r[nzmp]))?"
_ARITHMETIC = re.compile(
    rf"(?P<opcode>add|sub|mul|div|fma|sqrt|rcp){_ROUNDING}\.(?P<kind>b?f16|f32)(?P<packed>x2)?"
)
_TO_FLOATING = re.compile(r"cvt\.r[nzmp]\.(?P<result>b?f16|f32)\.(?P<source>f64|[su](32|64))")
_TO_INTEGER = re.compile(r"cvt\.r[nzmp]i\.[su]\d+\.f64")
_TO_8_BITS = re.compile(r"cvt\.rn\.satfinite\.e\dm\dx2\.f32")


def in_wider_type(form: str, operands: list[str]) -> str | None:
    """PTX that does the arithmetic in the next wider type and narrows its result."""
    parts = _ARITHMETIC.fullmatch(form)
    if not parts or (parts["packed"] and parts["kind"] == "f32"):
        return None
    kind, rounding = parts["kind"], parts["rounding"] or "rn"
    wide = "f64" if kind == "f32" else "f32"

    def lane(result: str, sources: list[str]) -> str:
        widened = [f"%wide{i}" for i in range(len(sources))]
        steps = [f"cvt.{wide}.{kind} {w}, {s};" for w, s in zip(widened, sources, strict=True)]
        steps.append(f"{parts['opcode']}.rn.{wide} %wide0, {', '.join(widened)};")
        steps.append(f"cvt.{rounding}.{kind}.{wide} {result}, %wide0;")
        if wide == "f64":
            # A double's NaN keeps its sign and payload. This makes it the one that floats give.
            steps.append(f"max.f32 {result}, {result}, {result};")
        return " ".join(steps)

    result, *sources = operands
    if not parts["packed"]:
        return f"{{ .reg .{wide} %wide<3>; {lane(result, sources)} }}"
    split = " ".join(f"mov.b32 {{%low{i}, %high{i}}}, {s};" for i, s in enumerate(sources))
    lanes = " ".join(
        lane(f"{half}0", [f"{half}{i}" for i in range(len(sources))]) for half in ("%low", "%high")
    )
    return (
        f"{{ .reg .{wide} %wide<3>; .reg .b16 %low<3>, %high<3>; {split} {lanes} "
        f"mov.b32 {result}, {{%low0, %high0}}; }}"
    )


def in_two_steps(form: str, operands: list[str]) -> str | None:
    """PTX that converts through a format between the source's and the result's."""
    last, _, source = form.rpartition(".")
    if _TO_8_BITS.fullmatch(form):
        between = "f16x2"
    elif _TO_INTEGER.fullmatch(form):
        between = "f32"
    elif parts := _TO_FLOATING.fullmatch(form):
        between = "f64" if parts["result"] == "f32" else "f32"
    else:
        return None
    # A double holds these exactly.
    if between == "f64" and source in ("f64", "s32", "u32"):
        return None
    result, *sources = operands
    return (
        f"{{ .reg .b{64 if between == 'f64' else 32} %between; "
        f"cvt.rn.{between}.{source} %between, {', '.join(sources)}; "
        f"{last}.{between} {result}, %between; }}"
    )


DETOURS = {"widened": in_wider_type, "in two steps": in_two_steps}
