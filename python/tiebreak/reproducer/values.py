"""From the values that a test prints, such as `f32 0x1.8p+0`, back to bits and to C++."""

import math
import re
from dataclasses import dataclass


class NotSimple(Exception):
    """The case cannot be rebuilt from its id. The argument says why."""


@dataclass(frozen=True)
class Format:
    """A row of TIEBREAK_FORMATS in <tiebreak/format.h>, with the C++ types that hold it."""

    width: int
    exponent_bits: int  # 0 in an integer
    types: tuple[str, ...]  # of one, two and four lanes, as far as they exist
    specials: int = 2  # 2: infinities and NaNs; 1: NaNs only; 0: neither

    @property
    def sign(self) -> int:
        return 1 << self.width - 1

    @property
    def fraction_bits(self) -> int:
        return self.width - 1 - self.exponent_bits

    @property
    def largest(self) -> int:
        return self.sign - 1 - (0, 1, 1 << self.fraction_bits)[self.specials]

    @property
    def quiet_nan(self) -> int:
        return self.largest + 1 | 1 << self.fraction_bits - 1

    def type(self, lanes: int) -> str:
        if lanes // 2 >= len(self.types):
            raise NotSimple(f"it runs {self.types[0]} in a loop over {lanes} lanes")
        return self.types[lanes // 2]

    @property
    def stride(self) -> int:
        """The bits from one lane to the next."""
        return 8 if self.width == 6 else self.width


def _minifloat(name: str, width: int, specials: int) -> Format:
    types = tuple(f"__nv_fp{width}{lanes}_{name}" for lanes in ("", "x2", "x4"))
    return Format(width, int(name[1]), types, specials)


FORMATS = {
    "f64": Format(64, 11, ("double", "double2")),
    "f32": Format(32, 8, ("float", "float2")),
    "f16": Format(16, 5, ("__half", "__half2")),
    "bf16": Format(16, 8, ("__nv_bfloat16", "__nv_bfloat162")),
    "_Float16": Format(16, 5, ("_Float16",)),
    "__bf16": Format(16, 8, ("__bf16",)),
    "e5m2": _minifloat("e5m2", 8, 2),
    "e4m3": _minifloat("e4m3", 8, 1),
    "e3m2": _minifloat("e3m2", 6, 0),
    "e2m3": _minifloat("e2m3", 6, 0),
    "e2m1": _minifloat("e2m1", 4, 0),
    "bool": Format(1, 0, ("bool",)),
    "i8": Format(8, 0, ("signed char",)),
    "u8": Format(8, 0, ("unsigned char",)),
    "i16": Format(16, 0, ("short",)),
    "u16": Format(16, 0, ("unsigned short",)),
    "i32": Format(32, 0, ("int",)),
    "u32": Format(32, 0, ("unsigned",)),
    "i64": Format(64, 0, ("long long",)),
    "u64": Format(64, 0, ("unsigned long long",)),
    "long": Format(64, 0, ("long",)),
    "ulong": Format(64, 0, ("unsigned long",)),
    "i7": Format(7, 0, ("_BitInt(7)",)),
    "u7": Format(7, 0, ("unsigned _BitInt(7)",)),
    "i33": Format(33, 0, ("_BitInt(33)",)),
    "u33": Format(33, 0, ("unsigned _BitInt(33)",)),
}

_NUMBER = r"-?(?:0x[01](?:\.[0-9a-f]{1,13})?p[-+][0-9]{1,4}|inf|[0-9]{1,20})|nan|true|false"
_VALUE = re.compile(
    rf"(?P<format>\w+) (?P<number>{_NUMBER})(?:(?::| \()(?P<bits>0x[0-9a-f]{{1,16}})\)?)?"
)
_WANTED = re.compile(r"(?P<values>.+?)(?: within (?P<ulps>[0-9]+) ulp)?(?: in lane [0-9])?")


@dataclass(frozen=True)
class Value:
    format: Format
    number: str  # as printed
    bits: int


def format_of(text: str) -> Format:
    """The format that a printed value starts with."""
    name = text.partition(" ")[0]
    if name not in FORMATS:
        raise NotSimple(f"no C++ type stands for {name}")
    return FORMATS[name]


def parse(text: str) -> Value:
    match = _VALUE.fullmatch(text)
    if not match:
        raise NotSimple(f"{text!r} is not one number")
    held, number = format_of(text), match["number"]
    try:
        return Value(held, number, int(match["bits"], 16) if match["bits"] else _bits(held, number))
    except (ValueError, OverflowError):
        raise NotSimple(f"{text!r} is not a value of its format") from None


def _bits(held: Format, number: str) -> int:
    if not held.exponent_bits:
        return int({"true": "1", "false": "0"}.get(number, number)) % (1 << held.width)
    if number == "nan":
        return held.quiet_nan
    sign, size = held.sign * number.startswith("-"), abs(float.fromhex(number))
    if size == math.inf:
        return sign | held.largest + 1
    least = 2 - (1 << held.exponent_bits - 1)
    exponent = max(math.frexp(size)[1] - 1, least) if size else least
    significand = int(math.ldexp(size, held.fraction_bits - exponent))
    return sign | (exponent - least << held.fraction_bits) + significand


def acceptance(wanted: str) -> str | None:
    """A C++ condition on the bits `got`: true if they are what a mismatch says is wanted.

    None if the bound is not a fixed number of ulps.
    """
    held = format_of(wanted)
    match = _WANTED.fullmatch(wanted)
    if not match or " within " in match["values"]:
        return None
    is_nan = f"(got & {held.sign - 1:#x}) > {held.largest + (held.specials == 2):#x}"
    conditions = []
    for text in match["values"].split(" or "):
        what = text.partition(" ")[2]
        if what in ("quiet nan", "signalling nan"):
            relation = "!=" if what == "quiet nan" else "=="
            conditions.append(f"{is_nan} && (got & {1 << held.fraction_bits - 1:#x}) {relation} 0")
        elif what == "nan":
            conditions.append(is_nan)
        else:
            conditions += _near(parse(text), int(match["ulps"] or 0))
    return " || ".join(f"({c})" if "&&" in c and len(conditions) > 1 else c for c in conditions)


def filling(wanted: str) -> int:
    """A byte to start the result with, so that a store that was dropped does not read as right."""
    mask = (1 << min(format_of(wanted).width, 8)) - 1
    allowed = [int(bits, 16) & mask for bits in re.findall(r"\((0x[0-9a-f]+)\)", wanted)]
    return 0x52 if 0xAD & mask in allowed else 0xAD


def _near(value: Value, ulps: int) -> list[str]:
    held = value.format
    if not ulps or not held.exponent_bits:
        spans = [(max(value.bits - ulps, 0), value.bits + ulps)]
    else:
        sign, size = value.bits & held.sign, value.bits & held.sign - 1
        spans = [(sign | max(size - ulps, 0), sign | min(size + ulps, held.largest + 1))]
        if size <= ulps:
            spans.append((sign ^ held.sign, sign ^ held.sign | ulps - size))
    return [
        f"got == {low:#x}" if low == high else f"got >= {low:#x} && got <= {high:#x}"
        for low, high in spans
    ]
