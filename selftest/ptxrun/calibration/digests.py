"""The committed record of a GPU's results: one digest for each form."""

import hashlib
from pathlib import Path

from .program import Program, Words

FILE = Path(__file__).with_name("sm_90.digests")
SAMPLES = 4096


def digest(*runs: Words) -> str:
    return hashlib.sha256(b"".join(run.tobytes() for run in runs)).hexdigest()[:12]


def of_executor(program: Program) -> dict[str, str]:
    """An approximate form has no one result; its digest covers the two ends of its interval."""
    exact = program.on_cpu([form for form in program.forms if not form.is_approximate])
    approximate = [form for form in program.forms if form.is_approximate]
    low, high = program.on_cpu(approximate, "low"), program.on_cpu(approximate, "high")
    return {form.name: digest(results) for form, results in exact.items()} | {
        form.name: digest(low[form], high[form]) for form in approximate
    }


def read() -> dict[str, str]:
    lines = [line.split() for line in FILE.read_text().splitlines() if not line.startswith("#")]
    return {name: value for name, value in lines}


def write(digests: dict[str, str], gpu: str) -> None:
    head = f"# Recorded on {gpu}. See docs/executor.md.\n"
    FILE.write_text(head + "".join(f"{name} {digests[name]}\n" for name in sorted(digests)))
