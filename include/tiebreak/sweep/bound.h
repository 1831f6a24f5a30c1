// What a document promises of an inexact function: how large the error gets, and where.
#pragma once

#include "../format.h"

// An absolute or relative error, written as the document writes it.
#define POWER_OF_TWO(exponent)                                                                     \
  ::tiebreak::sweep::Amount { "2^" #exponent, exponent, true }
#define DECIMAL(number)                                                                            \
  ::tiebreak::sweep::Amount { #number, number, false }

namespace tiebreak::sweep {

struct Amount {
  const char *text;
  double number;
  bool is_exponent;
};

struct Limit {
  enum Kind { in_ulps, absolute_error, relative_error, undocumented };
  Kind kind;
  unsigned ulps; // from the correctly rounded result, as NVIDIA counts
  Amount amount; // the error; with in_ulps, further ulps for each unit of |x|, rounded down
};

TIEBREAK_FUNCTION constexpr Limit ulps(unsigned count, Amount growth = {}) noexcept {
  return {Limit::in_ulps, count, growth};
}
TIEBREAK_FUNCTION constexpr Limit absolute(Amount error) noexcept {
  return {Limit::absolute_error, 0, error};
}
TIEBREAK_FUNCTION constexpr Limit relative(Amount error) noexcept {
  return {Limit::relative_error, 0, error};
}
TIEBREAK_FUNCTION constexpr Limit no_bound() noexcept { return {Limit::undocumented, 0, {}}; }

// The values of the last operand in a closed interval that does not straddle zero, or all others.
struct Domain {
  const char *text; // null for the whole format
  double low;
  double high;
  bool of_magnitude;
  bool outside;
};

TIEBREAK_FUNCTION constexpr Domain everywhere() noexcept { return {}; }
TIEBREAK_FUNCTION constexpr Domain between(const char *text, double low, double high) noexcept {
  return {text, low, high, false, false};
}
TIEBREAK_FUNCTION constexpr Domain magnitudes(const char *text, double low, double high) noexcept {
  return {text, low, high, true, false};
}
TIEBREAK_FUNCTION constexpr Domain outside(const char *text, Domain domain) noexcept {
  return {text, domain.low, domain.high, domain.of_magnitude, true};
}

// A row of a table of bounds.
struct Bound {
  const char *function;
  Format format;
  Limit limit;
  Domain domain;
  const char *source;
};

} // namespace tiebreak::sweep
