"""Options, presets, tiebreak_add_test and targets."""

import itertools
import json
import re
from pathlib import Path

import pytest
from scratch_suite import SOURCE_DIR, ScratchSuite, succeeded
from toolchain_kit import KERNEL, short, write_program

from tiebreak.build.record import read_record

MODES = ("O3", "O0", "ftz", "no-fma", "fast-math")


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("TIEBREAK_MODES", "O3;fastmath", "'fastmath' is not one of: " + ", ".join(MODES)),
        ("TIEBREAK_COMPILERS", "gcc", "'gcc' is not one of: nvcc, clang, nvrtc"),
        ("TIEBREAK_COMPILERS", "", "needs one of: nvcc, clang, nvrtc"),
        ("TIEBREAK_STANDARDS", "c++17", "is not one of: 17, 20"),
        ("TIEBREAK_STDLIBS", "libcxx", "is not one of: libstdc++, libc++"),
        ("TIEBREAK_DEVICE", "gpu;cpu", "needs one of: auto, gpu, cpu"),
        ("CUDA_GPU_ARCH", "90", "is not of the form sm_90"),
        ("TIEBREAK_COMPILE_TIMEOUT", "1m", "is not a count of seconds"),
        ("TIEBREAK_COMPILE_TIMEOUT", "9999999999", "is not a count of seconds up to 1000000"),
        ("TIEBREAK_FETCH", "nope", "'nope' is not one of: ON, OFF"),
        ("TIEBREAK_EXTRA_TESTS", "/tests[1]", "'[' is not supported in a folder's name"),
        ("TIEBREAK_CUDA_ROOTS", "conda:13.0;/a,b", "',' is not supported in a folder's name"),
    ],
)
def test_a_misspelt_value_gets_the_right_ones(
    tmp_path: Path, option: str, value: str, message: str
) -> None:
    finished = ScratchSuite(tmp_path).try_configure(None, **{option: value})
    assert finished.returncode != 0
    assert message in finished.stdout


def test_an_empty_selection_is_an_error(tmp_path: Path) -> None:
    suite = ScratchSuite(tmp_path)
    assert "is no folder that holds a .cu file" in suite.try_configure().stdout
    suite.write("one.compile.cu", KERNEL)
    no_test = suite.try_configure(TIEBREAK_TESTS="nothing")
    assert no_test.returncode != 0
    assert "No test is selected" in no_test.stdout
    all_excluded = suite.try_configure(TIEBREAK_TESTS="/scratch/", TIEBREAK_EXCLUDE="^nvrtc.*/one")
    assert all_excluded.returncode != 0
    assert "No test is selected" in all_excluded.stdout
    no_variant = suite.try_configure(TIEBREAK_VARIANTS="nothing")
    assert no_variant.returncode != 0
    assert re.search(r"matches none of:\s+nvrtc-cuda-", no_variant.stdout)


def test_an_extra_variant_needs_no_mode_and_leaves_the_modes_to_the_user(tmp_path: Path) -> None:
    suite = ScratchSuite(tmp_path, TIEBREAK_EXTRA_VARIANTS="nvrtc-cuda-13.0-ftz")
    suite.write("one.compile.cu", KERNEL)
    shown = succeeded(suite.try_configure(TIEBREAK_MODES="O0")).stdout
    assert sorted(re.findall(r"Variant nvrtc-cuda-13.0-(\S+):", shown)) == ["O0", "ftz"]


def test_no_test_drops_out_unnoticed(tmp_path: Path) -> None:
    suite = ScratchSuite(tmp_path)
    suite.write("one.compile.cu", KERNEL)
    suite.write("../elsewhere/two.compile.cu", KERNEL)
    (suite.sources / "linked").symlink_to("../elsewhere")

    def complaint(arguments: str, **options: str) -> str:
        suite.write("CMakeLists.txt", f"tiebreak_add_test(one.compile.cu {arguments})\n")
        finished = suite.try_configure(None, **options)
        return finished.stdout if finished.returncode else ""

    assert not complaint('ONLY "^clang-(19|2[0-2])-cuda-12[.]6-.*-libc[+][+]$"')
    assert [test.program for test in suite.load().tests] == ["scratch/linked/two.compile"]
    assert "'clnag' is in no variant's name, unlike: nvcc," in complaint('ONLY "^(nvrtc|clnag)-"')
    assert "'^clang-O3' can match no variant" in complaint("ONLY ^clang-O3")
    assert "may have 150 bytes, and this has 151" in complaint(f"NAME {'x' * 151}")
    assert "TIEBREAK_SWEEPS: 'ON' is in no variant's name" in complaint("", TIEBREAK_SWEEPS="ON")


def test_the_full_preset_selects_its_26_variants() -> None:
    presets = json.loads((SOURCE_DIR / "CMakePresets.json").read_text())["configurePresets"]
    [full] = (preset["cacheVariables"] for preset in presets if preset["name"] == "full")
    clangs = [f"clang-{major}" for major in re.findall(r":(\d+)", full["TIEBREAK_CLANGS"])]
    cudas = re.findall(r":([\d.]+)", full["TIEBREAK_CUDA_ROOTS"])
    crossed = itertools.product(
        ["nvcc", "nvrtc", *clangs], cudas, full["TIEBREAK_MODES"].split(";")
    )
    names = {f"{compiler}-cuda-{cuda}-{mode}" for compiler, cuda, mode in crossed}

    at_o3 = {
        "nvcc": ("12.6", "12.9", "13.0", "13.2", "13.5"),
        "nvrtc": ("12.6", "13.0", "13.5"),
        "clang-19": ("12.6",),
        "clang-22": ("12.6", "13.0"),
        "clang-23": ("13.0", "13.2", "13.5"),
    }
    assert {name for name in names if re.search(full["TIEBREAK_VARIANTS"], name)} == {
        *(f"{compiler}-cuda-{cuda}-O3" for compiler in at_o3 for cuda in at_o3[compiler]),
        *(f"{each}-cuda-13.0-{mode}" for each in ("nvcc", "nvrtc", "clang-22") for mode in MODES),
    }


def test_each_mode_and_standard_reaches_each_compiler(tmp_path: Path) -> None:
    suite = ScratchSuite(
        tmp_path,
        TIEBREAK_COMPILERS="NVCC;clang;nvrtc",
        TIEBREAK_MODES=";".join(MODES),
        TIEBREAK_STANDARDS="20",
    )
    markers = "".join(
        f'#ifdef TIEBREAK_MODE_{mode.upper().replace("-", "_")}\nasm("// mode {mode}");\n#endif\n'
        f"// {mode.upper()}-DAG: mode {mode}\n"
        for mode in MODES
    )
    suite.write(
        "modes.ptx.cu",
        "static_assert(__cplusplus == 202002L);\n"
        f'extern "C" __global__ void marked() {{\n{markers}}}\n{KERNEL}'
        "// O3-DAG: fma.rn.f32\n"
        "// NVIDIA-O0-DAG: .debug_info\n"
        "// CLANG-O0-DAG: __local_depot\n"
        "// FTZ-DAG: div.rn.ftz.f32\n"
        "// NO-FMA-DAG: mul.rn.f32\n"
        "// FAST-MATH-DAG: div.approx\n",
    )
    suite.configure()
    assert "15 PASS" in succeeded(suite.try_build("check")).stdout
    assert all(variant.name.endswith("-c++20") for variant in suite.load().variants)


def test_flags_for_ptxas_reach_it_under_each_compiler(tmp_path: Path) -> None:
    suite = ScratchSuite(
        tmp_path, TIEBREAK_COMPILERS="nvcc;clang;nvrtc", TIEBREAK_PTXAS_FLAGS="-O1 --verbose"
    )
    suite.write("one.compile.cu", KERNEL)
    suite.configure()
    succeeded(suite.try_build("check"))
    logs = [read_record(test.directory).log for test in suite.load().tests]
    assert ["Compiling entry function 'divide'" in log for log in logs] == [True] * 3


def test_filecheck_can_fail_a_test_and_its_absence_is_said(tmp_path: Path) -> None:
    suite = ScratchSuite(tmp_path)
    suite.write("wrong.ptx.cu", f"{KERNEL}// NVRTC: div.approx\n")
    suite.write("unchecked.ptx.cu", f"{KERNEL}// CLANG: div.rn\n")
    suite.configure()
    checked = suite.try_build("check")
    assert checked.returncode != 0
    assert "2 FAIL" in checked.stdout
    assert suite.record("wrong.ptx").status == "mismatch"

    suite.configure(TIEBREAK_FILECHECK="OFF")
    assert "FileCheck was not found" in str(suite.test("wrong.ptx").unsupported)


def test_options_of_a_test_and_its_targets(tmp_path: Path) -> None:
    suite = ScratchSuite(tmp_path, TIEBREAK_MODES="O3;ftz", TIEBREAK_SWEEPS="")
    write_program(suite, "flagged", head="")
    for name in ("only", "renamed", "absent", "sweep", "deep/it's ü", ".hidden"):
        suite.write(f"{name}.compile.cu", KERNEL)
    suite.write("hosted.cu", "int main() {}\n")
    suite.write(
        "CMakeLists.txt",
        "tiebreak_add_test(flagged.cu FLAGS -DANSWER=X NVRTC_FLAGS -DX=42 NVCC_FLAGS -no\n"
        "                  LABELS mine)\n"
        "tiebreak_add_test(only.compile.cu ONLY -ftz$)\n"
        "tiebreak_add_test(renamed.compile.cu NAME scratch/other ONLY -O3$)\n"
        'tiebreak_add_test(absent.compile.cu UNSUPPORTED "needs \\"more\\"; sorry")\n'
        "tiebreak_add_test(sweep.compile.cu LABELS sweep)\n",
    )
    suite.configure()
    loaded = suite.load()
    ftz, o3 = sorted((variant.name for variant in loaded.variants), key=str.lower)
    assert "scratch/sweep.compile" in loaded.programs
    of_o3 = {test.program: test.unsupported for test in loaded.tests if test.variant.name == o3}
    assert of_o3 == {
        "scratch/absent.compile": 'needs "more"; sorry',
        "scratch/deep/it's ü.compile": None,
        "scratch/flagged": None,
        "scratch/hosted": "it has host code, which NVRTC does not compile",
        "scratch/other": None,
    }

    assert suite.build(f"{o3}.scratch.other") == {f"{o3}/scratch/other"}
    assert "Tests: 1 PASS\n" in succeeded(suite.try_build(f"check-{o3}.scratch.flagged")).stdout
    assert "Tests: 2 PASS\n" in succeeded(suite.try_build("check-scratch.flagged")).stdout
    assert short(suite.build(ftz)) == {"nvrtc/only.compile", "nvrtc/it's ü.compile"}
    assert "Tests: 3 PASS, 2 UNSUPPORTED" in succeeded(suite.try_build(f"check-{ftz}")).stdout
    assert not (suite.root / "results.json").exists()
    assert "out of 2" in succeeded(suite.ctest("-L", "mine")).stdout

    suite.configure(TIEBREAK_SWEEPS="ftz")
    assert suite.test("sweep.compile").variant.name == ftz


def test_an_eigen_test_is_built_once_for_each_copy(tmp_path: Path) -> None:
    def copy(name: str, version_file: str, world: int, major: int, minor: int) -> Path:
        folder = tmp_path / name / "include/eigen3/Eigen"
        (folder / version_file).parent.mkdir(parents=True)
        (folder / "Core").write_text(f'#include "{version_file}"\n')
        numbers = {"WORLD": world, "MAJOR": major, "MINOR": minor}
        lines = (f"#define EIGEN_{part}_VERSION {number}\n" for part, number in numbers.items())
        (folder / version_file).write_text("".join(lines))
        return tmp_path / name

    old, new = copy("old", "src/Core/util/Macros.h", 3, 4, 0), copy("new", "Version", 3, 5, 0)
    suite = ScratchSuite(
        tmp_path, TIEBREAK_TESTS="/own.compile", TIEBREAK_EIGEN_ROOTS=f"{old};{new}"
    )
    suite.write("own.compile.cu", "#include <Eigen/Core>\nstatic_assert(EIGEN_MAJOR_VERSION == 5);")
    suite.write("CMakeLists.txt", "tiebreak_add_eigen_test(own.compile.cu KNOWN_RELEASES 3.3 3.4)")
    suite.configure()
    assert "Eigen-3.3/own.compile" in suite.load().programs
    suite.build()
    passes = {
        test.program: suite.tiebreak("test", test.name).returncode for test in suite.load().tests
    }
    assert passes == {"Eigen-3.4/own.compile": 1, "Eigen-5.0/own.compile": 0}

    suite.configure(TIEBREAK_EIGEN_ROOTS="", CMAKE_FIND_USE_CMAKE_SYSTEM_PATH="OFF")
    [test] = suite.load().tests
    assert (test.program, test.unsupported) == (
        "Eigen/own.compile",
        "Eigen was not found (set TIEBREAK_EIGEN_ROOTS)",
    )
