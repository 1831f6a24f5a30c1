"""The NVRTC driver passes on or rejects every flag."""

import os
from pathlib import Path

import pytest
from scratch_suite import Finished, run, succeeded
from toolchain_kit import CUDA, KERNEL

DRIVER = Path(os.environ["TIEBREAK_BUILD_DIR"]) / "bin/tiebreak-nvrtc"
LIBRARY = min((CUDA / "lib64").glob("libnvrtc.so.*"))


def compile_with(folder: Path, *flags: str, text: str = KERNEL) -> Finished:
    source = folder / "a ü.cu"
    source.write_bytes(text.encode())
    return run(DRIVER, LIBRARY, source, folder / "out", *flags)


@pytest.mark.parametrize(
    ("flag", "instruction"),
    [
        ("-std=c++17", "div.rn.f32"),
        ("-ftz=true", "div.rn.ftz.f32"),
        ("--prec-div=false", "div.full.f32"),
        ("-fmad=false", "mul.rn.f32"),
    ],
)
def test_a_flag_reaches_the_code(tmp_path: Path, flag: str, instruction: str) -> None:
    succeeded(compile_with(tmp_path, "-arch=sm_90", flag))
    ptx = (tmp_path / "out.ptx").read_text()
    assert instruction in ptx
    assert "\0" not in ptx
    assert (tmp_path / "out.cubin").read_bytes().startswith(b"\x7fELF")


@pytest.mark.parametrize("flag", ["--expt-relaxed-constexpr", "-ffast-math", "-ftz=maybe"])
def test_an_unknown_flag_is_rejected_by_name(tmp_path: Path, flag: str) -> None:
    finished = compile_with(tmp_path, "-arch=sm_90", flag)
    assert finished.returncode == 1
    assert flag.strip("-").partition("=")[0] in finished.stdout
    assert not (tmp_path / "out.ptx").exists()


def test_a_source_as_windows_saves_it(tmp_path: Path) -> None:
    text = "\ufeff// One\r\n" + KERNEL.replace("{", "{\r\n").rstrip()
    succeeded(compile_with(tmp_path, "-arch=compute_90", text=text))
    assert "div.rn.f32" in (tmp_path / "out.ptx").read_text()


def test_a_missing_library_or_source_is_named(tmp_path: Path) -> None:
    for library, source in ((tmp_path / "absent.so", __file__), (LIBRARY, tmp_path / "absent.cu")):
        finished = run(DRIVER, library, source, tmp_path / "out")
        assert finished.returncode == 2
        [line] = finished.stdout.splitlines()
        assert "absent." in line
