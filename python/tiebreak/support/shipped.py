"""Where the suite's sources, known issues, pins and findings are, with or without a build tree."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tiebreak.support.errors import UserError

_PACKAGE = Path(__file__).resolve().parent.parent
_DATA = _PACKAGE / "data"

# pip puts them into the package. A checkout, an install and an archive have them beside python/.
ROOT = _DATA if _DATA.is_dir() else _PACKAGE.parent.parent


def test_folders() -> tuple[Path, ...]:
    return ROOT / "SingleSource", ROOT / "External"


def findings_folder() -> Path:
    return ROOT / "findings"


def sources_for(tree: Path) -> Path:
    """A checkout itself, or else a copy inside the build tree, laid out as a checkout is.

    An installed copy will not do. `pin` and Python's cache would write to it, and the tree's own
    Python would have to import us from the site-packages of another.
    """
    if (ROOT / "pyproject.toml").exists():
        return ROOT
    copy = tree / "tiebreak-source"
    stamp = copy / ".digest"
    wanted = dict(_files(ROOT, Path())) | dict(_files(_PACKAGE, Path("python/tiebreak")))
    digest = _digest(wanted)
    if not copy.exists():
        tree.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".tiebreak-", dir=tree) as scratch:
            draft = Path(scratch, copy.name)
            for name, path in wanted.items():
                _copy(path, draft / name)
            (draft / stamp.name).write_bytes(digest)
            draft.rename(copy)
    # It is never replaced, since the user may have added tests and pins.
    if not stamp.exists() or stamp.read_bytes() != digest:
        raise UserError(f"{copy} is not from this Tiebreak: delete it, or give -B another folder")
    return copy


def _files(folder: Path, name: Path) -> Iterator[tuple[Path, Path]]:
    """Each file's name in the copy, and its path."""
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield name / path.name, path
        elif path.name != "__pycache__" and path != _DATA:
            yield from _files(path, name / path.name)


def _digest(files: dict[Path, Path]) -> bytes:
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(os.fsencode(name) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest().encode()


def _copy(source: Path, target: Path) -> None:
    """Writable, even if the installation is not."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(0o777 if source.stat().st_mode & 0o100 else 0o666)
    target.write_bytes(source.read_bytes())
