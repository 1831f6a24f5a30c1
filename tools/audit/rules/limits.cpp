// numeric_limits, in whichever namespace (C++17 [numeric.limits.members]).

#include "rule.h"

namespace audit {
namespace {

Value least(Format format) {
  return is_floating(format) ? power_of_two(format, min_exponent(format)) : extreme(format, true);
}

// A member is meaningless for a type that has no such value.
Allowed if_it_has(unsigned flag, const Allowed &value) {
  return has(value.format(), flag) ? value : anything(value.format());
}

} // namespace

using tiebreak::layout::has_infinity;
using tiebreak::layout::has_nan;

#define LIMIT(member, ...)                                                                         \
  RULE("numeric_limits<(.+)>::" member, [](Format format) { return __VA_ARGS__; }(call.type(1)))
LIMIT("max", extreme(format, false));
LIMIT("lowest", extreme(format, true));
LIMIT("min", least(format));
LIMIT("denorm_min", power_of_two(format, min_exponent(format) - fraction_bits(format)));
LIMIT("epsilon", power_of_two(format, -fraction_bits(format)));
LIMIT("infinity", if_it_has(has_infinity, number(format, infinite)));
LIMIT("quiet_NaN", if_it_has(has_nan, quiet_nan(format)));
LIMIT("signaling_NaN", if_it_has(has_infinity, signalling_nan(format)));

// Limits/numeric_limits_host.cu
FORMULA("host_limits<(.+)>\\.(.+)", "numeric_limits<$1>::$2()");

} // namespace audit
