"""A change rebuilds the tests that it touches, and no others."""

import os
import shutil
from pathlib import Path

import pytest
from scratch_suite import ScratchSuite, run, succeeded
from toolchain_kit import CLANG, CUDA, KERNEL, forwarder, make_older, short, toolkit, write_program


def test_a_tool_replaced_by_an_older_file_rebuilds_what_uses_it(tmp_path: Path) -> None:
    root = toolkit(tmp_path / "cü da", nvcc=True)
    clang = forwarder(tmp_path / "clang++", CLANG)
    suite = ScratchSuite(
        tmp_path,
        TIEBREAK_COMPILERS="nvcc;clang;nvrtc",
        TIEBREAK_CUDA_ROOTS=root,
        TIEBREAK_CLANGS=clang,
    )
    suite.write("device only.h", "")
    guarded = '#ifdef __CUDA_ARCH__\n#include "device only.h"\n#endif\n#define ANSWER 42'
    write_program(suite, "run", guarded)
    suite.write("text.ptx.cu", f"{KERNEL}// CHECK: div.rn\n")
    suite.write("rejected.compile.cu", "// ERROR: missing\n__global__ void f() { missing(); }\n")
    suite.configure()
    assert len(suite.build("check")) == 9
    assert suite.build() == set()

    def of(compilers: str, programs: str) -> set[str]:
        return {f"{each}/{name}" for each in compilers.split() for name in programs.split()}

    # One build for several changes, each seen in turn by the check at test time.
    def stale_after(path: Path) -> set[str]:
        before = path.stat()
        make_older(path)
        failed = suite.tiebreak("run").stdout
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        lines = [line for line in failed.splitlines() if line.startswith("  FAIL ")]
        assert all(f"{path.name} has changed" in line for line in lines)
        return short({line.split()[1].rstrip(":") for line in lines})

    everything = "run text.ptx rejected.compile"
    assert stale_after(root / "nvvm/libdevice/libdevice.10.bc") == of("nvcc clang", everything)
    assert stale_after(root / "nvvm/bin/cicc") == of("nvcc", everything)
    assert stale_after(root / "bin/nvcc") == of("nvcc", everything)
    assert stale_after(root / "bin/fatbinary") == of("nvcc clang nvrtc", "run")
    assert stale_after(suite.sources / "device only.h") == of("nvcc clang nvrtc", "run")
    assert suite.build() == set()

    make_older(root / "bin/ptxas")
    assert short(suite.build()) == of("nvcc clang", "run rejected.compile")
    make_older(clang)
    assert short(suite.build("check")) == of("clang", everything)
    assert suite.build() == set()

    # The script hides the real clang and its libraries, and the toolkit's headers are not named.
    inputs = {Path(path).name for path in suite.record("run", "clang").inputs}
    libraries = run("ldd", CLANG).stdout
    assert {"clang", "__clang_cuda_math.h", "cuda_runtime.h"} <= inputs
    assert all(word in inputs for word in libraries.split() if word.startswith("libLLVM"))


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_sources_headers_and_flags(tmp_path: Path, generator: str) -> None:
    suite = ScratchSuite(tmp_path, generator, TIEBREAK_NVRTC_FLAGS="")
    write_program(suite, "one", '#include "answer.h"')
    write_program(suite, "two")
    suite.configure()
    assert short(suite.build()) == {"nvrtc/one", "nvrtc/two"}
    assert suite.record("one").status == "error"
    assert suite.build() == set()

    header = suite.write("answer.h", "#define ANSWER 42\n")
    assert short(suite.build("check")) == {"nvrtc/one"}

    # The same size, and older.
    suite.write("answer.h", "#define ANSWER 41\n")
    make_older(header)
    assert "answer.h has changed" in suite.ctest("--output-on-failure").stdout
    assert short(suite.build()) == {"nvrtc/one"}
    assert "answer = 41" in suite.tiebreak("run").stdout

    suite.configure()
    assert suite.build() == set()
    suite.configure(TIEBREAK_NVRTC_FLAGS="-DNDEBUG")
    assert "flags have changed" in suite.tiebreak("test", suite.test("two").name).stdout
    assert short(suite.build()) == {"nvrtc/one", "nvrtc/two"}

    binary = suite.test("two").binary
    assert binary
    binary.write_bytes(b"cut off")
    assert short(suite.build()) == {"nvrtc/two"}
    shutil.rmtree(binary.parent)
    suite.write("three.compile.cu", KERNEL)
    assert short(suite.build()) == {"nvrtc/two", "nvrtc/three.compile"}


def test_a_variant_is_renamed_when_an_older_file_brings_another_version(tmp_path: Path) -> None:
    clang = forwarder(tmp_path / "clang++", CLANG)
    launcher = forwarder(tmp_path / "launcher", Path("/usr/bin/env"), f"touch '{tmp_path}/used'")
    suite = ScratchSuite(
        tmp_path,
        TIEBREAK_COMPILERS="clang",
        TIEBREAK_CLANGS=clang,
        CMAKE_CUDA_COMPILER_LAUNCHER=launcher,
    )
    suite.write("one.compile.cu", KERNEL)
    suite.configure()
    (tmp_path / "used").unlink()
    suite.build()
    assert (tmp_path / "used").exists()

    forwarder(clang, CLANG, '[ "$1" = --version ] && echo "clang version 99.0.0git" && exit')
    make_older(clang)
    refused = suite.try_build()
    assert refused.returncode != 0
    assert "is now 'clang version 99.0.0git'" in refused.stdout
    assert "clang-99-cuda-" in succeeded(suite.try_build("check")).stdout


def test_ccache_answers_for_a_repeat_and_not_for_another_ptxas(tmp_path: Path) -> None:
    root = toolkit(tmp_path / "cuda", nvcc=True)
    calls = tmp_path / "calls"
    counted = f'case "$*" in *-arch*) echo >> "{calls}"; esac'
    ptxas = forwarder(root / "bin/ptxas", CUDA / "bin/ptxas", counted)
    suite = ScratchSuite(
        tmp_path,
        TIEBREAK_COMPILERS="nvcc",
        TIEBREAK_CUDA_ROOTS=root,
        CMAKE_CUDA_COMPILER_LAUNCHER="ccache",
    )
    write_program(suite, "one")
    env = {"CCACHE_DIR": str(tmp_path / "ccache")}
    succeeded(suite.try_configure(env))

    def runs_ptxas() -> bool:
        calls.unlink(missing_ok=True)
        assert suite.build("check", env)
        return calls.exists()

    assert runs_ptxas()
    shutil.rmtree(suite.root / "programs")
    assert not runs_ptxas()
    assert suite.build() == set()
    make_older(ptxas)
    assert runs_ptxas()
