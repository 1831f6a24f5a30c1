// How a code generator writes a bf16 or half constant: a float, converted to nearest-even (CUDA
// Math API, __float2bfloat16_rn and __float2half_rn), or one of the headers' named constants.
//
// The upper half of a float is a bf16 too, so each tie, overflow and NaN here is one that taking
// that half gets wrong.

#include <tiebreak/half.h>
#include <tiebreak/test.h>

#include <math_constants.h>

// A known issue, which named_constants.compile.cu watches.
#ifdef CUDART_INF_BF16
#define NAMED_CONSTANTS 1
#else
#define NAMED_CONSTANTS 0
#endif

using namespace tiebreak;
using bf16 = __nv_bfloat16;

template <class Op> __device__ void converts_specials(Op convert) {
  check(convert, 0.0) == bits(0x0000);
  check(convert, -0.0) == bits(0x8000);
  check(convert, inf) == inf;
  check(convert, -inf) == -inf;
  check(convert, largest) == inf;
  check(convert, qnan) == qnan;
  check(convert, bits(0x7f800001)) == qnan; // its payload lies in the bits that go
  grid(convert, MODEL(model::convert(a, Op::result)), corners);
}

__device__ void bf16_from_float() {
  const auto convert = OP(bf16(float), __float2bfloat16_rn);
  converts_specials(convert);
  check(convert, 0x1.01p0f) == bits(0x3f80); // a tie, down to even
  check(convert, 0x1.03p0f) == bits(0x3f82); // a tie, up to even
  check(convert, 0x1.010002p0f) == bits(0x3f81);
  check(convert, -0x1.ffp0f) == bits(0xc000);
  check(convert, 0x1.fep127f) == bits(0x7f7f);
  check(convert, 0x1.fefffep127f) == bits(0x7f7f);
  check(convert, 0x1.ffp127f) == bits(0x7f80);
  check(convert.keeping_subnormals(), 0x1p-126f) == bits(0x0080);
  check(convert, bits(0x007f8000)) == bits(0x0080);
  check(convert, bits(0x00018000)) == bits(0x0002);
  check(convert, bits(0x00008001)) == bits(0x0001);
  check(convert, bits(0x80008000)) == bits(0x8000);

  check(EXPR(bf16(), __float2bfloat16_rn(CUDART_NAN_F))) == qnan;
  check(EXPR(bf16(), __float2bfloat16_rn(CUDART_INF_F))) == bits(0x7f80);
  check(EXPR(bf16(), __float2bfloat16_rn(-CUDART_INF_F))) == bits(0xff80);
  check(EXPR(bf16(), __float2bfloat16_rn(0x1.8p+0f))) == bits(0x3fc0);
  check(EXPR(bf16(), __float2bfloat16_rn(-0x1.921fb6p+1f))) == bits(0xc049);
  check(EXPR(bf16(), __float2bfloat16_rn(0x1.03p+0f))) == bits(0x3f82);
  check(EXPR(bf16(), __float2bfloat16_rn(0x1.fep+127f))) == bits(0x7f7f);
  check(EXPR(bf16(), __float2bfloat16_rn(0x1p-133f))) == bits(0x0001);
  check(EXPR(bf16(), __float2bfloat16_rn(-0x0p+0f))) == bits(0x8000);
}

__device__ void half_from_float() {
  const auto convert = OP(__half(float), __float2half_rn);
  converts_specials(convert);
  check(convert, 0x1.002p0f) == bits(0x3c00); // a tie, down to even
  check(convert, 0x1.006p0f) == bits(0x3c02); // a tie, up to even
  check(convert, 0x1.002002p0f) == bits(0x3c01);
  check(convert, -0x1.ffep0f) == bits(0xc000);
  check(convert, 65504) == bits(0x7bff);
  check(convert, below(65520)) == bits(0x7bff);
  check(convert, 65520) == bits(0x7c00);
  check(convert, 0x1p-14f) == bits(0x0400);
  check(convert, 0x1.ffcp-15f) == bits(0x0400);
  check(convert, 0x1.8p-24f) == bits(0x0002);
  check(convert, above(0x1p-25f)) == bits(0x0001);
  check(convert, -0x1p-25f) == bits(0x8000);

  check(EXPR(__half(), __float2half_rn(CUDART_NAN_F))) == qnan;
  check(EXPR(__half(), __float2half_rn(CUDART_INF_F))) == bits(0x7c00);
  check(EXPR(__half(), __float2half_rn(-CUDART_INF_F))) == bits(0xfc00);
  check(EXPR(__half(), __float2half_rn(0x1.8p+0f))) == bits(0x3e00);
  check(EXPR(__half(), __float2half_rn(-0x1.921fb6p+1f))) == bits(0xc248);
  check(EXPR(__half(), __float2half_rn(0x1.006p+0f))) == bits(0x3c02);
  check(EXPR(__half(), __float2half_rn(0x1.ffcp+15f))) == bits(0x7bff);
  check(EXPR(__half(), __float2half_rn(0x1p-24f))) == bits(0x0001);
  check(EXPR(__half(), __float2half_rn(-0x0p+0f))) == bits(0x8000);
}

__device__ void named_constants() {
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_ZERO_BF16)) == same_bits(bits(0x0000));
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_NEG_ZERO_BF16)) == same_bits(bits(0x8000));
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_MIN_DENORM_BF16)) == same_bits(bits(0x0001));
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_ONE_BF16)) == bits(0x3f80);
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_MAX_NORMAL_BF16)) == bits(0x7f7f);
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_INF_BF16)) == bits(0x7f80);
  check(EXPR_IF(NAMED_CONSTANTS, bf16(), CUDART_NAN_BF16)) == nan_like(qnan);

  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_ZERO_FP16)) == same_bits(bits(0x0000));
  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_NEG_ZERO_FP16)) == same_bits(bits(0x8000));
  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_MIN_DENORM_FP16)) == bits(0x0001);
  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_ONE_FP16)) == bits(0x3c00);
  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_MAX_NORMAL_FP16)) == bits(0x7bff);
  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_INF_FP16)) == bits(0x7c00);
  check(EXPR_IF(NAMED_CONSTANTS, __half(), CUDART_NAN_FP16)) == nan_like(qnan);

  check(EXPR(float(), CUDART_NEG_ZERO_F)) == -0.0;
  check(EXPR(float(), CUDART_MIN_DENORM_F).keeping_subnormals()) == bits(0x00000001);
  check(EXPR(float(), CUDART_MAX_NORMAL_F)) == bits(0x7f7fffff);
  check(EXPR(float(), CUDART_INF_F)) == inf;
  check(EXPR(float(), CUDART_NAN_F)) == nan_like(qnan);

  check(EXPR(double(), CUDART_NEG_ZERO)) == -0.0;
  check(EXPR(double(), CUDART_MIN_DENORM)) == bits(0x0000000000000001);
  check(EXPR(double(), CUDART_INF)) == inf;
  check(EXPR(double(), CUDART_NAN)) == nan_like(qnan);
}

__device__ void tiebreak::cases() {
  bf16_from_float();
  half_from_float();
  named_constants();
}
