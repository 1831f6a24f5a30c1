"""Builds CMake's probe, to tell whether a compiler works on a toolkit."""

import json
import re
from pathlib import Path

from tiebreak.build.job import fill
from tiebreak.build.wrapper import build


def why_unusable(directory: Path, source: Path) -> str:
    """One line, or nothing if the recipe in the directory works."""
    recipe = json.loads((directory / "recipe.json").read_bytes())
    work = directory / "probe.dir"
    job = fill(
        recipe, source=source, directory=work, binary=work / "probe", flags=(), nvrtc_host=""
    )
    record = build(job)

    diagnostic = re.search(r"\b(error|fatal)\b.*", record.log, re.IGNORECASE)
    if record.status == "error" and diagnostic:
        return diagnostic[0]
    return record.summary
