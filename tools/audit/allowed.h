// The set of answers that the documents allow for one case.
#pragma once

#include "real.h"

namespace audit {

struct Allowed {
  enum Kind {
    numbers,  // first or second, within `ulps`; a NaN stands for every NaN
    pattern,  // the bits of first, even of a NaN
    nan_kind, // every NaN that is quiet, or signalling, as first is
    all,
  };
  Kind kind = numbers;
  unsigned ulps = 0;
  Value first{};
  Value second{};

  Allowed() = default;
  Allowed(Value x) : first(x), second(x) {}
  Allowed(Kind of_kind, Value x) : kind(of_kind), first(x), second(x) {}

  Format format() const { return first.format; }
};

inline Allowed anything(Format format) { return {Allowed::all, {format, 0}}; }
inline Allowed same_bits(Value x) { return {Allowed::pattern, x}; }
inline Allowed nan_like(Value x) { return {Allowed::nan_kind, x}; }
inline Allowed quiet_nan(Format format) { return nan_like({format, quiet_nan_bits(format)}); }
inline Allowed signalling_nan(Format format) {
  return nan_like({format, largest_bits(format) + 2});
}

Allowed within(unsigned ulps, Value x);

// The union. A case has no way to name three numbers, so that is anything; and so are both bools.
Allowed either(const Allowed &a, const Allowed &b);

// The same with every promise about the bits of a NaN dropped.
Allowed forgetting_payload(Allowed x);

bool same_set(const Allowed &a, const Allowed &b);

// Two C++ types with one layout, such as long and long long, count as one.
bool same_layout(Format a, Format b);

} // namespace audit
