// Formats, values and sets of answers as reference files write them.
#pragma once

#include "allowed.h"

#include <string>

namespace audit {

#define TIEBREAK_LISTED(enumerator, name, encoding) Format::enumerator,
inline constexpr Format all_formats[] = {TIEBREAK_FORMATS(TIEBREAK_LISTED)};
#undef TIEBREAK_LISTED

constexpr bool formats_are_distinct() {
  for (const Format &one : all_formats) {
    for (const Format *other = all_formats; other != &one; ++other) {
      if (*other == one)
        return false;
    }
  }
  return true;
}
static_assert(formats_are_distinct(), "a format that repeats another's layout needs layout::twin");

// By its name in the output or in C++, or Format::none.
Format find_format(const std::string &name);
Format format_named(const std::string &name);

std::string hex(Bits number, int digits);
std::string text_of(Value x);
std::string text_of(const Allowed &allowed);

// These take only what <tiebreak/detail/line.h> prints.
Value parse_operand(const std::string &text);
Allowed parse_wanted(const std::string &text);

// Removes `part` from the text's start or end, if it is there.
bool take_prefix(std::string &text, const std::string &part);
bool take_suffix(std::string &text, const std::string &part);

} // namespace audit
