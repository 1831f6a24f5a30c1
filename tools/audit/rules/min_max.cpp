// Minimum and maximum: C17 F.10.9, C++17 [alg.min.max], and the CUDA Math API.

#include "rule.h"

namespace audit {
namespace {

Value dropping_nan(const Call &call, Value a, Value b) {
  return rounded(call.says("min") ? mpfr_min : mpfr_max, a, b);
}

// C does not order the zeros.
Allowed c_min_max(const Call &call, Value a, Value b) {
  return is_zero(a) && is_zero(b) ? either(a, b) : dropping_nan(call, a, b);
}

Allowed overloaded_min_max(const Call &call, Value left, Value right) {
  const Format format = common_format(left.format, right.format);
  const Value a = cast(format, left).first;
  const Value b = cast(format, right).first;
  return is_floating(format) ? c_min_max(call, a, b) : less(a, b) == call.says("min") ? a : b;
}

Allowed canonical(Value x) { return is_nan(x) ? same_bits({x.format, 0x7fff}) : Allowed(x); }

} // namespace

C_FUNCTION("fmin|fmax", 2, c_min_max(call, a, b));
RULE("min|max", overloaded_min_max(call, a, b));
FORMULA("(cuda::)?std::min", "b < a ? b : a");
FORMULA("(cuda::)?std::max", "a < b ? b : a");

RULE("__h(min|max)2?", canonical(dropping_nan(call, a, b)));
RULE("__hmin2?_nan", canonical(minimum(a, b)));
RULE("__hmax2?_nan", canonical(maximum(a, b)));

// MinMax/nan_min_max.cu
FORMULA("max_chain_from_zero", "(0 <= a ? a : 0) <= b ? b : (0 <= a ? a : 0)");

} // namespace audit
