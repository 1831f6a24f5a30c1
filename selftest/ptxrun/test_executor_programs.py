"""Ordinary programs print under the executor what they printed on a GPU (*.gpu_output)."""

import shutil
from collections.abc import Callable
from pathlib import Path

import pytest
from executor import BUILD, CUDA, PROGRAMS, clang, link, nvcc, run


def gpu_output(name: str) -> str:
    return (PROGRAMS / f"{name}.gpu_output").read_text()


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        (nvcc, ["-arch=sm_90"]),
        (nvcc, ["-arch=sm_90", "-G"]),
        (clang, ["-O0"]),
        (clang, ["-O3"]),
    ],
)
def test_language_and_runtime(
    tmp_path: Path, compiler: Callable[..., Path], flags: list[str]
) -> None:
    program = link(tmp_path, compiler(PROGRAMS / "features.cu", tmp_path, *flags))
    result = run(tmp_path, program)
    assert (result.status, result.stderr) == (0, "")
    assert result.stdout == gpu_output("features")


@pytest.fixture(scope="module")
def libdevice(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("libdevice")
    return link(folder, nvcc(PROGRAMS / "libdevice.cu", folder, "-arch=compute_90"))


@pytest.mark.parametrize("approx", ["low", "nearest", "high"])
def test_math_library_runs_and_its_exact_functions_stay_exact(
    tmp_path: Path, libdevice: Path, approx: str
) -> None:
    result = run(tmp_path, f"--approx={approx}", libdevice)
    assert (result.status, result.stderr, result.report["approximate"]) == (0, "", True)
    for found, wanted in zip(
        result.stdout.splitlines(), gpu_output("libdevice").splitlines(), strict=True
    ):
        assert found == wanted or wanted.startswith("bounded")


@pytest.fixture(scope="module")
def runtime_errors(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("errors")
    return link(folder, nvcc(PROGRAMS / "runtime_errors.cu", folder))


@pytest.mark.parametrize("failure", ["calls", "assert", "trap"])
def test_errors_are_the_runtime_s_own(tmp_path: Path, runtime_errors: Path, failure: str) -> None:
    result = run(tmp_path, runtime_errors, failure)
    assert (result.status, result.report["stop"]) == (0, None)
    assert result.stdout == gpu_output(f"runtime_errors.{failure}")


def test_each_failing_thread_reports_its_assertion(tmp_path: Path, runtime_errors: Path) -> None:
    lines = run(tmp_path, runtime_errors, "assert").stderr.splitlines()
    assert [line.split("): ")[1] for line in lines] == [
        f"block: [0,0,0], thread: [{thread},0,0] Assertion `threadIdx.x < 2` failed."
        for thread in (2, 3)
    ]
    assert lines[0].startswith("runtime_errors.cu:22: void fail(")


def test_host_program_keeps_its_arguments_and_status(tmp_path: Path) -> None:
    source = tmp_path / "host.cpp"
    source.write_text("""
        #include <cstdio>
        #include <cstdlib>
        #include <cuda_runtime_api.h>
        int main(int, char **argv) {
          cudaDeviceProp device;
          cudaGetDeviceProperties(&device, 0);
          std::printf("%s|%s|%s|%s", device.name, std::getenv("TIEBREAK_PTXRUN"), argv[1], argv[2]);
          return 7;
        }""")
    result = run(tmp_path, link(tmp_path, source), "--fuse", "a b")
    assert (result.status, result.stdout) == (7, "tiebreak-ptxrun|1|--fuse|a b")
    assert (result.report["stop"], result.report["instructions"]) == (None, 0)


def test_moved_copy_outranks_the_real_runtime_in_an_rpath(tmp_path: Path) -> None:
    home = tmp_path / "a b:ü"
    shutil.copytree(BUILD / "lib/ptxrun", home / "lib/ptxrun")
    (home / "bin").mkdir()
    ptxrun = Path(shutil.copy(BUILD / "bin/tiebreak-ptxrun", home / "bin"))
    rpath = f"-Wl,--disable-new-dtags,-rpath,{CUDA}/lib64"
    program = link(home, nvcc(PROGRAMS / "probe.cu", tmp_path), rpath)
    result = run(home, program, ptxrun=ptxrun)
    assert (result.stdout, result.stderr) == ("600d 0\n", "")


def test_newest_ptx_runs_and_the_host_s_modes_do_not_matter(tmp_path: Path) -> None:
    source = tmp_path / "newest.cu"
    source.write_text("""
        #include <cfenv>
        #include <cstdio>
        __global__ void show(float x, float y) {
        #ifdef __CUDA_ARCH__
          printf("%d %x", __CUDA_ARCH__, __float_as_uint(x / y));
        #endif
        }
        int main() {
          std::fesetround(FE_DOWNWARD);
          show<<<1, 1>>>(0x1p-126f, 3);
          return cudaDeviceSynchronize();
        }""")
    flags = [f"-gencode=arch=compute_{arch},code=compute_{arch}" for arch in (80, 90, 75)]
    # Linking with -ffast-math makes the host flush subnormals.
    program = link(tmp_path, nvcc(source, tmp_path, *flags), "-ffast-math")
    assert run(tmp_path, program).stdout == "900 2aaaab"
