// The named constants of math_constants.h, cuda_fp16.h, cuda_bf16.h, <math.h> and <float.h>.

#include "rule.h"

namespace audit {

// A constant's suffix names its type.
static Format suffix_type(const Call &call) {
  const std::string &suffix = call.groups.back();
  return suffix == "_F"      ? Format::f32
         : suffix == "_FP16" ? Format::f16
         : suffix == "_BF16" ? Format::bf16
                             : Format::f64;
}

#define CUDART(name, ...) RULE("CUDART_" name "(_F|_FP16|_BF16)?", __VA_ARGS__)
CUDART("ZERO", number(suffix_type(call), 0.0));
CUDART("NEG_ZERO", number(suffix_type(call), -0.0));
CUDART("ONE", number(suffix_type(call), 1.0));
CUDART("MIN_DENORM", Value{suffix_type(call), 1});
CUDART("MAX_NORMAL", extreme(suffix_type(call), false));
CUDART("INF", number(suffix_type(call), infinite));
CUDART("NAN", quiet_nan(suffix_type(call)));

RULE("INFINITY|HUGE_VALF", number(Format::f32, infinite));
RULE("HUGE_VAL", number(Format::f64, infinite));
RULE("NAN", quiet_nan(Format::f32));

FORMULA("FLT_MAX", "numeric_limits<f32>::max()");
FORMULA("FLT_MIN", "numeric_limits<f32>::min()");
FORMULA("FLT_TRUE_MIN", "numeric_limits<f32>::denorm_min()");
FORMULA("FLT_EPSILON", "numeric_limits<f32>::epsilon()");
FORMULA("DBL_MAX", "numeric_limits<f64>::max()");
FORMULA("DBL_MIN", "numeric_limits<f64>::min()");
FORMULA("DBL_TRUE_MIN", "numeric_limits<f64>::denorm_min()");
FORMULA("DBL_EPSILON", "numeric_limits<f64>::epsilon()");

} // namespace audit
