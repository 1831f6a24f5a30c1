"""The forms that sm_90 lacks are marked, and agree with CUDA's software or calibrated forms."""

from pathlib import Path

import pytest
from calibration import digests
from calibration.forms import Form, list_forms
from calibration.kernel import plain_body, store
from calibration.program import Program
from executor import PROGRAMS, PTXRUN, link, nvcc, run
from probing import Probe, value

UNCONFIRMED = [form for form in list_forms(PTXRUN) if form.is_unconfirmed and form.computes]
PACKED_CONVERSIONS = [f for f in UNCONFIRMED if f.words[0] == "cvt" and f.result.endswith("x2")]
COMPOSITES = [form for form in UNCONFIRMED if form not in PACKED_CONVERSIONS]


def without(form: Form, word: str) -> str:
    return ".".join(other for other in form.words if other != word)


def lane_by_lane(form: Form, names: list[str]) -> list[str]:
    lines = [f".reg .b32 {x}_0, {x}_1; mov.b64 {{{x}_0, {x}_1}}, {x};" for x in names]
    for lane in (0, 1):
        operands = ", ".join(f"{x}_{lane}" for x in names)
        lines.append(f"{form.name.removesuffix('x2')} x0_{lane}, {operands};")
    return [*lines, "mov.b64 d, {x0_0, x0_1};"]


def two_at_a_time(form: Form, names: list[str]) -> list[str]:
    magnitudes = [f"abs.f32 {x}, {x};" for x in names if "abs" in form.words]
    return [*magnitudes, f"{without(form, 'abs')} d, x0, x1; {without(form, 'abs')} d, d, x2;"]


def widened_first(form: Form, names: list[str]) -> list[str]:
    narrow = form.words[-1]
    lines = [f".reg .b32 {x}_wide; cvt.f32.{narrow} {x}_wide, {x};" for x in names[:-1]]
    operands = ", ".join([*(f"{x}_wide" for x in names[:-1]), names[-1]])
    return [*lines, f"{without(form, narrow)} d, {operands};"]


def saturated_afterwards(form: Form, names: list[str]) -> list[str]:
    """The largest tf32 lies one unit of its own, 2^13, below infinity."""
    rounding = f"{without(form, 'satfinite')} d, {names[0]};"
    return [rounding, "testp.infinite.f32 q, d; @q sub.u32 d, d, 8192;"]


def from_calibrated_forms(form: Form, names: list[str]) -> list[str]:
    if form.result == "f32x2":
        parts = lane_by_lane
    elif form.result == "tf32":
        parts = saturated_afterwards
    else:
        parts = two_at_a_time if form.words[0] in {"min", "max"} else widened_first
    return [*parts(form, names), store(form.output)]


def test_composite_forms_agree_with_their_calibrated_parts(calibration_program: Program) -> None:
    assert {"fma.rz.ftz.f32x2", "max.NaN.abs.f32", "sub.f32.bf16"} <= {f.name for f in COMPOSITES}
    found = calibration_program.in_other_kernel(COMPOSITES, plain_body)
    wanted = calibration_program.in_other_kernel(COMPOSITES, from_calibrated_forms)
    assert [form.name for form in COMPOSITES if found[form] != wanted[form]] == []
    assert all(len(set(results)) > 100 for results in found.values())


CONVERT = """.version 8.8
.target sm_120a
.address_size 64
.visible .entry convert(.param .u64 pairs) {{
.reg .b64 at; .reg .b32 n, thread, high, low; .reg .{source} both; .reg .{result} d;
mov.u32 n, %ctaid.x; mov.u32 thread, %tid.x; mad.lo.u32 n, n, 256, thread;
ld.param.u64 at, [pairs]; mad.wide.u32 at, n, 12, at; ld.b32 high, [at]; ld.b32 low, [at+4];
{conversion}
st.{result} [at+8], d;
}}
"""


def bits_of(kind: str) -> int:
    return 8 if kind == "e2m1x2" else 16 if kind[0] in "eu" else 32


def conversion_kernel(form: Form) -> str:
    width = bits_of(form.operands[0])
    if len(form.operands) == 2:
        conversion = f"{form.name} d, high, low;"
    else:
        packing = f"shl.b32 n, high, {width // 2}; or.b32 n, n, low; cvt.u{width}.u32 both, n;"
        conversion = f"{packing} {form.name} d, both;"
    return CONVERT.format(
        source=f"b{width}", result=f"b{bits_of(form.result)}", conversion=conversion
    )


@pytest.fixture(scope="module")
def software(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("software")
    return link(
        folder, nvcc(PROGRAMS / "software_conversions.cu", folder, "-arch=compute_90", "-O1")
    )


@pytest.mark.parametrize("form", PACKED_CONVERSIONS, ids=lambda form: form.name)
def test_conversion_agrees_with_the_headers(tmp_path: Path, software: Path, form: Form) -> None:
    ptx = tmp_path / "convert.ptx"
    ptx.write_text(conversion_kernel(form))
    result = run(tmp_path, f"--ptx={ptx}", software, form.name)
    assert (result.status, result.report["unconfirmed"]) == (0, [form.name]), result.stderr
    equal, compared = map(int, result.stdout.split()[-2:])
    assert equal == compared >= 256, result.stdout


def test_fp6_with_bits_in_its_padding_has_no_meaning(probe: Probe) -> None:
    result = probe("mov.b16 h, 0x4000; cvt.rn.f16x2.e3m2x2 r, h;")
    result.assert_stopped("gap", "padding")


def test_eight_words_move_at_once_and_in_order(probe: Probe) -> None:
    result = probe(
        ".reg .b32 w<8>; ld.global.v8.b32 {w0, w1, w2, w3, w4, w5, w6, w7}, [v];"
        "st.global.v8.b32 [v], {w7, w6, w5, w4, w3, w2, w1, w0};"
        "ld.global.u32 r, [v]; ld.global.u32 a, [v+20]; mad.lo.u32 r, r, 10, a;",
        declarations=".global .align 32 .b32 v[8] = {1, 2, 3, 4, 5, 6, 7, 8};",
    )
    assert value(result) == 83
    assert result.report["unconfirmed"] == ["ld.global.v8.b32", "st.global.v8.b32"]


def test_only_a_form_that_sm_90_lacks_escapes_the_calibration() -> None:
    recorded = digests.read()
    # Three inputs do not show in the name.
    shared_names = {form.words[0] for form in UNCONFIRMED if form.name in recorded}
    assert shared_names == {"min", "max"}


def test_report_names_what_was_executed_once_and_in_order(probe: Probe) -> None:
    executed = "mul.f32x2 x, x, x; add.ftz.rn.f32x2 x, x, x; mul.f32x2 x, x, x; max.f32 a, a, a, a;"
    skipped = "setp.ne.u32 p, r, 0; @p sub.f32x2 x, x, x; ret; fma.rn.f32x2 x, x, x, x;"
    result = probe(f"min.f32 a, a, a; {executed} {skipped}")
    assert result.report["unconfirmed"] == ["add.rn.ftz.f32x2", "max.f32", "mul.f32x2"]


def test_report_of_a_stop_names_them_too(probe: Probe) -> None:
    result = probe("add.f32.f16 a, h, a; ld.u32 r, [0];")
    assert (result.report["stop"], result.report["unconfirmed"]) == ("fault", ["add.f32.f16"])


# (1 + 2^-12)^2 = 1 + 2^-11 + 2^-24, which rounds to 1 + 2^-11.
SQUARES = (
    ".reg .b64 y; mov.b64 x, 0x3f8008003f800800; mul.f32x2 x, x, x; mov.b64 y, 0x3f8010003f801000;"
)
SQUARE = "mul.f32 a, 0f3F800800, 0f3F800800; mov.b16 h, 0x3c00;"


@pytest.mark.parametrize(
    ("body", "unfused", "fused"),
    [
        (SQUARES + "sub.f32x2 x, y, x; st.b64 [at], x; ret;", 0, 0xB3800000_B3800000),
        (SQUARES + "sub.rn.f32x2 x, y, x; st.b64 [at], x; ret;", 0, 0),
        (SQUARE + "sub.f32.f16 r, h, a;", 0xBA000000, 0xBA000400),
        (SQUARE + "sub.rn.f32.f16 r, h, a;", 0xBA000000, 0xBA000000),
    ],
)
def test_fusion(probe: Probe, body: str, unfused: int, fused: int) -> None:
    plain = probe(body)
    assert (value(plain), plain.report["fusable"]) == (unfused, fused != unfused)
    assert value(probe(body, "--fuse")) == fused
