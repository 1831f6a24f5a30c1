"""The audit reads names and expressions as C++ does. Each value here was worked out by hand."""

import pytest

NEAR_ONE = "f32 0x1.000002p+0, f32 0x1.000002p+0"  # whose product is 0x1.000004p+0 + 0x1p-46
ABOVE_TIE = "f64 0x1.0020000000001p+11"  # as a float it is 2049, which lies between two halves
ONCE_OR_TWICE = "_Float16 0x1p+11 or _Float16 0x1.004p+11"

CASES = {
    "names": [
        "__builtin_round(f64 0x1.4p+1) = f64 0x1.8p+1",
        "cuda::std::round(f16 0x1.4p+1) = f16 0x1.8p+1",
        "std::round(i32 16777217) = f64 0x1.000001p+24",
        "[roundf(a)](f64 0x1.fffffffffffffp-2) = f32 0x1p+0",
        "h2rint.v2(bf16 0x1.4p+1) = bf16 0x1p+1",
        "min(f32 nan, f32 0x1p+0) = f32 0x1p+0",
        "std::min(f32 nan, f32 0x1p+0) = f32 nan",
        "[constexpr cuda::std::numeric_limits<f16>::epsilon()]() = f16 0x1p-10",
        "[std::numeric_limits<float>::max() < FLT_MAX * 2.0]() = bool true",
    ],
    "literals": [
        "[0.1f]() = f32 0x1.99999ap-4",
        "[1e-45f]() = f32 0x1p-149",
        "[0x1p-150f]() = f32 0x0p+0",
        "[1.00000005960464477539062500000000000000000000000000001f]() = f32 0x1.000002p+0",
        "[1.000000059604644775390625f]() = f32 0x1p+0",
        "[.5e1]() = f64 0x1.4p+2",
        "[0x1e + 010 + 0b11 + 1'000]() = i32 1041",
        "[0x80000000]() = u32 2147483648",
        "[-2147483648]() = i64 -2147483648",
        "[~0ULL]() = u64 18446744073709551615",
    ],
    "casts": [
        "[(float)a](f64 0x1.0000010000001p+0) = f32 0x1.000002p+0",
        "[f16(a)](f64 0x1.0020000000001p+0) = f16 0x1.004p+0",
        "[f16(f32(a))](f64 0x1.0020000000001p+0) = f16 0x1p+0",
        "[static_cast<unsigned char>(a)](i32 -1) = u8 255",
        "static_cast<i32>(f32 -0x1.8p+0) = i32 -1",
        "[int(a) + 1](f32 0x1p+31) = i32 anything",
        "[bool(a)](f32 nan) = bool true",
        "[bit_cast<u32>(a)](f32 nan:0xff800001) = u32 4286578689",
    ],
    "operators": [
        "[1 + 2 * 3 - 8 / 2 / 2]() = i32 5",
        "[-7 / 2 * 10 + -7 % 2]() = i32 -31",
        "[(1 << 4 | 3) & ~1 ^ -8 >> 1]() = i32 -18",
        "[-1 < 1u]() = bool false",
        "[a + 1](i32 2147483647) = i32 anything",
        "[a + 1](u32 4294967295) = u32 0",
        "[a / 0](u32 1) = u32 anything",
        "[a + a](u8 255) = i32 510",
        "[a + 1](f32 0x1p+24) = f32 0x1p+24",
        "[a + 1.0](f32 0x1p+24) = f64 0x1.000001p+24",
        "[0 - a](f32 0x0p+0) = f32 0x0p+0",
        "[-a](f32 0x0p+0) = f32 -0x0p+0",
        "[a != a && !(a >= a)](f32 nan) = bool true",
        "[a < 0 ? -1 : a > 0 ? 1 : a](f32 -0x0p+0) = f32 -0x0p+0",
        "[a == 0 || 1 / a > 0](i32 0) = bool true",
    ],
    "contraction": [
        f"[a * b + c]({NEAR_ONE}, f32 -0x1.000004p+0) = f32 0x0p+0 or f32 0x1p-46",
        f"[c - f32(a * b)]({NEAR_ONE}, f32 0x1.000004p+0) = f32 -0x1p-46 or f32 0x0p+0",
        f"[-(a * b) - c]({NEAR_ONE}, f32 -0x1.000004p+0) = f32 0x0p+0 or f32 -0x1p-46",
        f"[a * b + c]({NEAR_ONE}, f64 -0x1.000004p+0) = f64 0x0p+0",
        f"[a * b + c]({NEAR_ONE}, f32 0x0p+0) = f32 0x1.000004p+0",
        f"[a * b + c > 0]({NEAR_ONE}, f32 -0x1.000004p+0) = bool false or bool true",
        "[__uint_as_float(__float_as_uint(a * b) ^ 0x80000000) - c]"
        f"({NEAR_ONE}, f32 -0x1.000004p+0) = f32 0x0p+0 or f32 -0x1p-46",
        "[float(int(a * b)) - c](f32 0x1.000002p+12, f32 0x1.000002p+12, f32 0x1.000004p+24)"
        " = f32 0x0p+0",
        "[fmaf(0, 0, a * b)](f32 0x1p-1, f32 -0x1p-149) = f32 0x0p+0 or f32 -0x0p+0",
    ],
    "two narrowing casts": [
        f"[_Float16(float(a))]({ABOVE_TIE}) = {ONCE_OR_TWICE}",
        f"[_Float16(-fabsf(float(a)) * -1.0f)]({ABOVE_TIE}) = {ONCE_OR_TWICE}",
        f"[_Float16(fmaxf(float(a), float(a)))]({ABOVE_TIE}) = {ONCE_OR_TWICE}",
        f"[_Float16(__int_as_float(__float_as_int(float(a))))]({ABOVE_TIE}) = {ONCE_OR_TWICE}",
        f"[_Float16(truncf(float(a)))]({ABOVE_TIE}) = _Float16 0x1p+11",
        f"[_Float16(float(int(float(a))))]({ABOVE_TIE}) = _Float16 0x1p+11",
        f"[_Float16(float(a) - 0x1p-20f)]({ABOVE_TIE}) = _Float16 0x1p+11",
        f"[_Float16(copysignf(2049.0f, float(a)))]({ABOVE_TIE}) = _Float16 0x1p+11",
        f"[_Float16(__double2float_rn(a))]({ABOVE_TIE}) = _Float16 0x1p+11",
        "[__bf16(float(_Float16(float(a))))](f64 0x1.0100000000001p+0) = __bf16 0x1p+0",
    ],
    "open operands": [
        "[1 / fminf(a, b)](f32 0x0p+0, f32 -0x0p+0) = f32 inf or f32 -inf",
        "[fminf(a, b) + 1](f32 0x0p+0, f32 -0x0p+0) = f32 0x1p+0",
        "[bit_cast<u32>(a + 1) >> 31](f32 nan) = u32 anything",
        "[a](f32 nan:0x7f800001) = f32 nan (0x7f800001)",
    ],
    "lanes": [
        "[({a, b} - {b, 1}).y](f32 0x1p+0, f32 0x1p+2) = f32 0x1.8p+1",
        "[{a.y, a.x}].v2(f16 0x1p+0) = f16 0x1p+0",
        "[Pair(a, a) < Pair(b, -b)](f16 0x0p+0, f16 0x1p+0) = bool false",
        "__lowhigh2highlow(u32 65538) = u32 131073",
    ],
}


@pytest.mark.parametrize("subject", CASES)
def test_accepted(audit, subject):
    done = audit.of_cases(*CASES[subject])
    assert (done.returncode, done.stderr) == (0, "")


def test_lanes_must_agree(audit):
    assert "lanes differ" in audit.of_cases("[{a, -a}].v2(f16 0x1p+0) = f16 0x1p+0").stderr
