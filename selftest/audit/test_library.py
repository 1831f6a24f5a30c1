"""What of lib/ only a generator of programs needs: types, source, large sets and modes."""

import os
import re
from pathlib import Path

import pytest
from scratch_suite import SOURCE_DIR, run, succeeded

PROBE = Path(os.environ["TIEBREAK_BUILD_DIR"], "bin/tiebreak-library-probe")
TINY, NEAR_ONE = "f32 0x1p-127", "f32 0x1.000002p+0"
ZEROS = ["f32 0x0p+0", "f32 -0x0p+0"]


def test_the_types_in_the_table_are_the_toolkits(tmp_path):
    # Device code has these only as builtins of clang.
    checks = re.sub(".*(roundeven|canonicalize|elementwise_).*", "", succeeded(run(PROBE)).stdout)
    assert "__nv_bfloat162 a) { is<float2>(__bfloat1622float2(a)); }" in checks
    headers = "cfloat cuComplex.h cuda/std/cmath cuda_bf16.h math_constants.h mma.h"
    headers += " tiebreak/two_results.h"
    source = tmp_path / "types.cu"
    source.write_text(
        "".join(f"#include <{header}>\n" for header in headers.split())
        + "template <int> struct Row {};\n"
        + "template <class A, class B> __device__ void is(B) {\n"
        + "  static_assert(tiebreak::same_type<A, B>);\n}\n"
        + checks
    )
    nvcc = Path(os.environ["TIEBREAK_TEST_CUDA"], "bin/nvcc")
    flags = ["-std=c++17", "-arch=sm_90", "--expt-relaxed-constexpr", f"-I{SOURCE_DIR}/include"]
    succeeded(run(nvcc, *flags, "-ptx", source, "-o", tmp_path / "types.ptx"))


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("a - (a - 1) * - -a", "a - ((a - 1) * (-(-a)))"),
        ("(a < 0 ? a : FLT_MAX) + fminf(a + 1, 2)", "((a < 0) ? a : FLT_MAX) + fminf(a + 1, 2)"),
        ("(u16)f16(a)", "static_cast<unsigned short>(static_cast<__half>(a))"),
        ("__hadd2({f16(a), __half_raw{1}}, __float2half2_rn(a)).y", "__half_raw{1}}, __float2h"),
    ],
)
def test_a_tree_is_printed_as_source(text, source):
    assert source in succeeded(run(PROBE, "nvcc", "O3", text, TINY)).stdout.splitlines()[0]


@pytest.mark.parametrize(
    ("build", "text", "operands", "answers"),
    [
        ("nvcc O3", "signbit(fmin(a, b)) + 2 * signbit(fmax(a, b))", ZEROS, "0 or 1 or 2 or 3"),
        ("nvcc O3", "__float_as_uint(a / b)", ZEROS, "not judged"),
        ("nvcc O3", "int(a / b)", ZEROS, "anything"),
        ("nvcc O3", "a * a - 0x1.000004p0f", [NEAR_ONE], "0x0p+0 or 0x1p-46"),
        ("nvcc no-fma", "a * a - 0x1.000004p0f", [NEAR_ONE], "0x0p+0"),
        ("nvcc O3", "__hsub(__hmul(a, a), 1)", ["f16 0x1.034p+0"], "0x1.ap-6 or 0x1.a2cp-6"),
        ("nvcc O3", "a * 4", [TINY], "0x1p-125"),
        ("nvcc ftz", "a * 4", [TINY], "0x1p-125 or 0x0p+0"),
        ("nvcc ftz", "a / -4", ["f32 0x1p-125"], "-0x1p-127 or -0x0p+0"),
        ("nvcc ftz", "a + 0.0", [TINY], "0x1p-127 or 0x0p+0"),
        ("nvcc ftz", "a * 4", ["f64 0x1p-1030"], "0x1p-1028"),
        ("nvcc ftz", "__fmaf_ieee_rn(a, 1, a)", [TINY], "0x1p-126"),
        ("nvcc fast-math", "a > 0", [TINY], "true or false"),
        ("nvcc fast-math", "1 / a > 0", [NEAR_ONE], "not judged"),
        ("clang fast-math", "a * 4", [TINY], "0x1p-125"),
        ("clang fast-math", "a - a", [TINY], "0x0p+0 or -0x0p+0"),
        ("clang fast-math", "a + 1", ["f32 inf"], "not judged"),
        ("clang fast-math", "a + 1 - a", [TINY], "not judged"),
    ],
)
def test_answers(build, text, operands, answers):
    found = succeeded(run(PROBE, *build.split(), text, *operands)).stdout.splitlines()[1]
    assert {each.partition(" ")[2] for each in found.split(" or ")} == set(answers.split(" or "))


def test_a_set_that_grows_too_large_is_not_judged():
    digits = " + ".join(f"{weight} * signbit(fmin(a, b))" for weight in (1, 2, 4, 8))
    assert succeeded(run(PROBE, "nvcc", "O3", digits, *ZEROS)).stdout.endswith("i32 not judged\n")
