#include "allowed.h"

#include <initializer_list>

namespace audit {
namespace {

bool same_number(Value a, Value b) { return a.bits == b.bits || (is_nan(a) && is_nan(b)); }

bool names(const Allowed &set, Value x) {
  return same_number(set.first, x) || same_number(set.second, x);
}

// One way to write each set.
Allowed normal(Allowed x) {
  if (x.format() == Format::boolean && x.first.bits != x.second.bits)
    return anything(Format::boolean);
  if (is_nan(x.first) && is_nan(x.second))
    x.ulps = 0;
  else if (x.kind == Allowed::pattern)
    x.kind = Allowed::numbers;
  return x;
}

} // namespace

Allowed within(unsigned ulps, Value x) {
  Allowed near = x;
  near.ulps = ulps;
  return near;
}

Allowed forgetting_payload(Allowed x) {
  x.kind = x.kind == Allowed::all ? Allowed::all : Allowed::numbers;
  return x;
}

Allowed either(const Allowed &a, const Allowed &b) {
  if (same_set(a, b))
    return a;
  if (a.kind == Allowed::all || b.kind == Allowed::all)
    return anything(a.format());
  if (a.ulps != b.ulps)
    throw Complaint("no case can want two numbers with different tolerances");
  Allowed both = forgetting_payload(a);
  for (const Value x : {b.first, b.second}) {
    if (names(both, x))
      continue;
    if (!same_number(both.first, both.second))
      return anything(a.format());
    both.second = x;
  }
  return normal(both);
}

bool same_layout(Format a, Format b) {
  return ((static_cast<unsigned>(a) ^ static_cast<unsigned>(b)) & ~tiebreak::layout::twin) == 0;
}

bool same_set(const Allowed &a, const Allowed &b) {
  const Allowed x = normal(a);
  const Allowed y = normal(b);
  if (!same_layout(x.format(), y.format()) || x.kind != y.kind || x.ulps != y.ulps)
    return false;
  switch (x.kind) {
  case Allowed::numbers:
    return names(x, y.first) && names(x, y.second) && names(y, x.first) && names(y, x.second);
  case Allowed::pattern:
    return x.first.bits == y.first.bits;
  case Allowed::nan_kind:
    return ((x.first.bits ^ y.first.bits) & quiet_bit(x.format())) == 0;
  case Allowed::all:
    break;
  }
  return true;
}

} // namespace audit
