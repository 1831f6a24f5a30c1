"""Reading the text files that people edit, and replacing files in one step."""

import os
from pathlib import Path


def read_text(path: Path) -> str:
    """The file's text, without a byte-order mark and with Unix line ends."""
    return path.read_text(encoding="utf-8-sig", errors="backslashreplace")


def replace_text(path: Path, text: str) -> None:
    """Readers see the old file or the whole new one, whenever the writer is stopped."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
