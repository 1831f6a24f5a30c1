// A rule gives the answers that the documents allow a function. docs/audit.md has examples.
//
// `names` is a POSIX extended regular expression for the whole name. `answers` is a C++ expression
// of the Values a, b, c and d and of `call`, which gives a Value or an Allowed.
#pragma once

#include "functions.h"
#include "text.h"

#include <vector>

#define RULE(names, ...) AUDIT_RULE(names, 0, __VA_ARGS__)

// A function of <math.h>, also with the suffix f or f16. Its first `floating` operands are
// converted to the suffix's type, or without one to the type that C++ would choose.
#define C_FUNCTION(names, floating, ...) AUDIT_RULE("(" names ")(f|f16)?", floating, __VA_ARGS__)

// A function that is another expression, in which $1 to $9 stand for the groups of `names`.
#define FORMULA(names, text) AUDIT_ADD(names, nullptr, 0, text)

#define AUDIT_RULE(...) AUDIT_RULE_AS(AUDIT_NAME(answers_, __COUNTER__), __VA_ARGS__)
#define AUDIT_RULE_AS(function, names, floating, ...)                                              \
  static Allowed function([[maybe_unused]] const Call &call, [[maybe_unused]] Value a,             \
                          [[maybe_unused]] Value b, [[maybe_unused]] Value c,                      \
                          [[maybe_unused]] Value d) {                                              \
    return __VA_ARGS__;                                                                            \
  }                                                                                                \
  AUDIT_ADD(names, function, floating, nullptr)
#define AUDIT_ADD(...)                                                                             \
  static const bool AUDIT_NAME(added_, __COUNTER__) = add_rule({__FILE__, __LINE__, __VA_ARGS__})
#define AUDIT_NAME(prefix, number) AUDIT_PASTE(prefix, number)
#define AUDIT_PASTE(prefix, number) prefix##number

namespace audit {

struct Call;

struct Rule {
  const char *file;
  int line;
  const char *names;
  Allowed (*answers)(const Call &, Value, Value, Value, Value);
  int floating;
  const char *formula;
};

bool add_rule(const Rule &rule) noexcept;

// A name and the rule that matches it.
struct Call {
  const Rule *rule = nullptr;
  std::vector<std::string> groups; // the name, then the groups of the rule's pattern
  std::vector<Format> types;       // what each group names, or Format::none
  Format result = Format::none;    // of the whole case, even in a call within an expression
  mpfr_rnd_t rounding = MPFR_RNDN; // from _rn, _rz, _ru or _rd in the name

  const std::string &group(int index) const { return groups.at(index); }
  Format type(int group) const;
  bool says(const char *part) const { return groups[0].find(part) != std::string::npos; }

  Allowed operator()(Value a, Value b, Value c, Value d) const;
};

// Tries the name as it is, then without namespaces and __builtin_. The call has no rule if none
// matches.
Call find_rule(const std::string &name, Format result);

// C++'s conversion of x, and the type to which its arithmetic converts two operands.
Allowed cast(Format format, Value x);
Format common_format(Format a, Format b);

// As to_integer, but CUDA's own floating types define NaN, and mostly clamp.
Allowed converted_to_integer(Format format, Value x, mpfr_rnd_t rounding);

} // namespace audit
