"""Runs tiebreak-audit."""

import os
import subprocess
from pathlib import Path

import pytest


class Audit:
    def __init__(self, folder):
        self.program = Path(os.environ["TIEBREAK_BUILD_DIR"], "bin", "tiebreak-audit")
        self.file = folder / "my tést.reference_output"

    def __call__(self, *arguments):
        return subprocess.run(
            [self.program, *arguments], capture_output=True, encoding="utf-8", check=False
        )

    def of_text(self, text):
        self.file.write_bytes(text.encode() if isinstance(text, str) else text)
        return self(self.file)

    def of_cases(self, *lines):
        return self.of_text("\n".join([*lines, f"checked {len(lines)} cases", "exit 0", ""]))


@pytest.fixture
def audit(tmp_path):
    return Audit(tmp_path)
