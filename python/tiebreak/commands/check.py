"""Configure, build and run a preset. Exits with 1 if a test fails, and with 2 if none could run."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from tiebreak.build import suite
from tiebreak.support import files, shipped
from tiebreak.support.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "preset", nargs="?", default="quick", metavar="PRESET", help="default: quick"
    )
    parser.add_argument(
        "-B", dest="tree", type=Path, metavar="DIR", help="the build tree (default: build/PRESET)"
    )
    parser.add_argument(
        "-D",
        dest="options",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="for CMake, such as -DTIEBREAK_TESTS=/Rounding/",
    )
    parser.add_argument(
        "--fresh", action="store_true", help="forget the tree's earlier options and toolchains"
    )
    parser.add_argument("-j", "--jobs", type=int, metavar="N", help="builds or tests at a time")


def main(arguments: argparse.Namespace) -> int:
    if arguments.suite_root is not None:
        run = shlex.join([str(arguments.suite_root / "bin/tiebreak"), "run"])
        raise UserError(f"check makes a suite, and this launcher has one already: type `{run}`")
    if arguments.preset not in (presets := _presets()):
        raise UserError(f"the preset {arguments.preset!r} is not one of: {', '.join(presets)}")
    for option in arguments.options:
        if "=" not in option[1:]:
            raise UserError(f"-D{option} is not of the form -DOPTION=VALUE")
    if arguments.jobs is not None and arguments.jobs < 1:
        raise UserError(f"--jobs is {arguments.jobs}; it must be at least 1")
    if not shutil.which("cmake"):
        raise UserError("check needs CMake 3.25 or newer on PATH; `pip install cmake` gives one")

    tree = (arguments.tree or Path("build", arguments.preset)).resolve()
    # As in `run`: whatever stops this one, the last one's results must not pass for its own.
    if (tree / suite.MANIFEST).exists():
        (tree / "results.json").unlink(missing_ok=True)
    options = [f"-D{option}" for option in arguments.options] + ["--fresh"] * arguments.fresh
    jobs = [f"-j{arguments.jobs}"] if arguments.jobs else []
    sources = shipped.sources_for(tree)
    _cmake("configure", "-S", sources, "-B", tree, "--preset", arguments.preset, *options)
    _cmake("build", "--build", tree, *jobs)
    # Not the target check, whose status would not tell a failed test from a failed build.
    launcher = tree / "bin/tiebreak"
    os.execv(launcher, [str(launcher), "run", *jobs])


def _presets() -> list[str]:
    """Those that run the suite. The self-tests are not installed."""
    presets = json.loads(files.read_text(shipped.ROOT / "CMakePresets.json"))["buildPresets"]
    return [preset["name"] for preset in presets if preset.get("targets") == ["check"]]


def _cmake(step: str, *arguments: str | Path) -> None:
    # A relative path in an option starts at PWD, which only a shell keeps true.
    env = os.environ | {"PWD": str(Path.cwd())}
    if subprocess.run(["cmake", *arguments], env=env, check=False).returncode:
        raise UserError(f"CMake could not {step} the suite, so no test ran; its messages are above")
