"""The programs that a hunt writes, as its worker gives them."""

import os
import subprocess
from pathlib import Path

import pytest

TOOL = Path(os.environ["TIEBREAK_BUILD_DIR"]) / "bin/tiebreak-hunt"
CLANG = "clang 22 90 O3 cpu"


@pytest.fixture
def ask(tmp_path):
    def asked(request, *arguments, variant="nvcc 13 90 O3 cpu"):
        (tmp_path / "variant").write_text(variant.replace(" ", "\t") + "\n")
        line = "\t".join([request, "variant", *arguments]) + "\n"
        options = {"cwd": tmp_path, "capture_output": True, "text": True, "check": False}
        said = subprocess.run([TOOL], input=line, **options).stdout
        return (tmp_path / "batch.cu").read_text() if "compile\t" in said else said

    return asked


def test_the_seed_and_the_number_decide_a_batch(ask):
    first = ask("batch", "1", "0")
    assert ask("batch", "1", "0") == first
    assert ask("batch", "2", "0") != first != ask("batch", "1", "1")


@pytest.mark.parametrize(
    "kind",
    [
        *["with_bits<", "CUDART_", "FLT_", "repeat(", "trips(", " ? ", "__nv_fp8x2", ".y", "_OF("],
        *["inexact(", "via_memory(", "via_call(", "cuC", "__uint_as_float(__float_as_uint("],
    ],
)
def test_a_batch_has_each_kind_of_code(ask, kind):
    assert kind in ask("batch", "0", "0")


@pytest.mark.parametrize(
    "kind", ["Vector<__bf16, 3>", "beside<1>", "__builtin_elementwise_minimum("]
)
def test_only_clang_is_given_vectors(ask, kind):
    assert kind in ask("batch", "0", "0", variant=CLANG)
    assert kind not in ask("batch", "0", "0")


def test_the_exact_operations_are_hunted_where_they_exist(ask):
    listed = ask("list")
    assert "\tfloat sqrtf(float)\n" in listed
    assert "\t__nv_bfloat162 __hfma2(" in listed
    assert not any(f" {name}(" in listed for name in ("sinf", "acosh", "pow", "__builtin_fabs"))
    assert "\t__nv_bfloat162 __hfma2(" not in ask("list", variant="nvcc 13 75 O3 cpu")
    assert " sqrtf(" not in ask("list", variant="nvcc 13 90 fast-math cpu")
    assert " __builtin_fabs(" in ask("list", variant=CLANG)
    assert "\tfloat __builtin_canonicalizef(float)\n" in ask("list", variant=CLANG)
    assert "canonicalize" not in listed + ask("list", variant="clang 19 90 O3 cpu")


@pytest.mark.parametrize(
    "case",
    [
        "[int(a) > 0 ? 1.0f : 2.0f](f32 0x1p+31)",
        "[a / b](i32 1, i32 0)",
        "[lane 0 of 2: a < 1e9f ? static_cast<int>(a) : 0](f32 inf)",
        "[lane 0 of 2: static_cast<int>(beside(a, INFINITY))](f32 0x1p+0)",
        "[trips(0x1p24f, [=](auto x) { return x < 1e9f; }, [=](auto x) { return x + 1.0f; })]()",
    ],
)
def test_an_undefined_case_is_never_run(ask, case):
    assert ask("case", case, variant=CLANG).startswith("untried\tits result is undefined")


@pytest.mark.parametrize("case", ["a ? a : a](f32 0x1p-1)", "a + a](u8 200)", "inexact(0.1f)]()"])
def test_a_case_that_would_mean_something_else_on_vectors_is_refused(ask, case):
    assert "a case on vectors needs" in ask("case", f"[lane 0 of 2: {case}", variant=CLANG)


@pytest.mark.parametrize("shape", ["lane 2 of 2:", "lane 0 of 1:", "lane 0 of 17:", "lane 0:"])
def test_a_lane_that_the_vector_lacks_is_named(ask, shape):
    assert ask("case", f"[{shape} -a](f32 inf)").startswith("untried\ta case on vectors begins")


def test_a_guard_makes_a_conversion_defined(ask):
    assert "kernel0" in ask("case", "[a < 1e9f ? int(a) : 0](f32 inf)")


def idioms(ask, **options):
    lines = (line.split("\t") for line in ask("idioms", **options).splitlines()[:-1])
    return {name: int(count) for _, count, name in lines}


def test_every_pair_of_operations_is_enumerated(ask):
    pairs = sum(int(line.split("\t")[1]) for line in ask("list").splitlines()[:-1])
    assert idioms(ask)["two operations"] == pairs


def test_no_sketch_is_so_narrow_that_nothing_fits(ask):
    assert [name for name, count in idioms(ask, variant=CLANG).items() if not count] == []


@pytest.mark.parametrize(
    ("right_rows", "suspects"), [("", []), (f"{0x3F800000} 0 0 0", ["[-rintf(a)](f32 0x1p+0)"])]
)
def test_a_find_explains_nothing_at_operands_where_it_is_right(tmp_path, right_rows, suspects):
    found = ["found", "group", "wrong", "[rintf(a)](f32 0x0p+0)", "these constants", right_rows]
    (tmp_path / "variant").write_text("nvcc\t13\t90\tO3\tcpu\n" + "\t".join(found) + "\n")
    # A kernel that stores nothing is wrong at every operand.
    (tmp_path / "idle.ptx").write_text(
        ".version 8.0\n.target sm_90\n.address_size 64\n"
        ".visible .entry kernel0(.param .u64 out, .param .u64 in) { ret; }\n"
    )
    talk = "case\tvariant\t[-rintf(a)](f32 0x1p+0)\nok\t\tidle.ptx\n"
    options = {"cwd": tmp_path, "capture_output": True, "text": True, "check": False}
    said = subprocess.run([TOOL], input=talk, **options).stdout.splitlines()
    assert "explained\tgroup" in said
    assert [line.split("\t")[1] for line in said if line.startswith("suspect")] == suspects
