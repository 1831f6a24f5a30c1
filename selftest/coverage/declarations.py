"""The floating-point device functions that a toolkit's headers declare."""

import re
import subprocess
from pathlib import Path

HEADERS = re.compile(
    r"(crt/(math|device|device_double)_functions|crt/sm_\d+_rt|cuda_(fp|bf)\d+"
    r"|(device|sm_\d+)_(atomic_functions|intrinsics))\.h"
)

_LINE_MARKER = re.compile(r'^# \d+ "(?:.*/include/)?(.*)".*$', re.MULTILINE)
_ATTRIBUTE = re.compile(r"__attribute__ *\(\((?:[^()]|\([^()]*\))*\)\)")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_DEVICE = "__attribute__((device))"
_FUNCTION = re.compile(r"(?P<result>[^(]*?)(?P<name>\w+)\s*\((?P<parameters>[^)]*)")
_FLOATING = re.compile(r"\b(float[24]?|double2?|__half\w*|__nv_(bfloat|fp)\w*)\b")


def floating_point_functions(toolkit: Path) -> set[str]:
    """Their names, as nvcc sees them for sm_90. Overloads share one; operators have none."""
    source = "".join(
        f"#include <{header.name}>\n" for header in toolkit.glob("include/cuda_[fb][pf][0-9]*.h")
    )
    command = [str(toolkit / "bin/nvcc"), "-x", "cu", "-arch=sm_90", "-E", "-"]
    text = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    return functions_in(text.stdout)


def functions_in(preprocessed: str) -> set[str]:
    _, *parts = _LINE_MARKER.split(preprocessed)
    files, texts = parts[::2], parts[1::2]
    text = "".join(t for file, t in zip(files, texts, strict=True) if HEADERS.fullmatch(file))
    declarations = (d for d in re.split("[;{}]", _STRING.sub("", text)) if _DEVICE in d)
    return {
        match["name"]
        for declaration in declarations
        if not re.search(r"\boperator\b", declaration)
        and (match := _FUNCTION.match(_ATTRIBUTE.sub("", declaration)))
        and not _FLOATING.fullmatch(match["name"])  # a constructor
        and _FLOATING.search(f"{match['result']} {match['parameters']}")
    }
