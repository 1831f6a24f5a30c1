#include "rule.h"

#include <regex.h>

#include <cstring>
#include <deque>

namespace audit {
namespace {

// <regex> would double the time to build the tool.
struct Compiled {
  Rule rule;
  regex_t pattern;
  bool valid;
};

std::deque<Compiled> &all_rules() {
  static std::deque<Compiled> rules;
  return rules;
}

std::string place_of(const Rule &rule) {
  const char *from_root = std::strstr(rule.file, "tools/audit/");
  return (from_root != nullptr ? from_root : rule.file) + (":" + std::to_string(rule.line));
}

Call match(const std::string &name) {
  Call call;
  for (const auto &[rule, pattern, valid] : all_rules()) {
    if (!valid)
      throw Complaint("the rule at " + place_of(rule) + " has a malformed pattern");
    std::vector<regmatch_t> spans(pattern.re_nsub + 1);
    // Most rules do not match, which is much quicker to find out without the groups.
    if (regexec(&pattern, name.c_str(), 0, nullptr, 0) != 0 ||
        regexec(&pattern, name.c_str(), spans.size(), spans.data(), 0) != 0)
      continue;
    if (call.rule != nullptr)
      throw Complaint("two rules match " + name + ": " + place_of(*call.rule) + " and " +
                      place_of(rule));
    call.rule = &rule;
    for (size_t i = 1; i < spans.size(); ++i) {
      const auto [start, end] = spans[i];
      call.groups.push_back(start < 0 ? "" : name.substr(start, end - start));
      call.types.push_back(find_format(call.groups.back()));
    }
  }
  return call;
}

std::string unqualified(std::string name) {
  const size_t scope = name.rfind("::", name.find_first_of("<[("));
  name.erase(0, scope == std::string::npos ? 0 : scope + 2);
  take_prefix(name, "__builtin_");
  return name;
}

mpfr_rnd_t rounding_in(const std::string &name) {
  const std::string words = name + "_";
  const auto has = [&](const char *word) { return words.find(word) != std::string::npos; };
  return has("_rz_") ? MPFR_RNDZ : has("_ru_") ? MPFR_RNDU : has("_rd_") ? MPFR_RNDD : MPFR_RNDN;
}

// C++17 [cmath.syn]: an integer counts as a double.
Format overload_for(const Value *operands, int count) {
  Format format = Format::none;
  for (int i = 0; i < count; ++i) {
    const Format own = is_floating(operands[i].format) ? operands[i].format : Format::f64;
    format = i == 0 ? own : common_format(format, own);
  }
  return format;
}

} // namespace

bool add_rule(const Rule &rule) noexcept {
  Compiled &added = all_rules().emplace_back();
  added.rule = rule;
  const std::string anchored = "^(" + std::string(rule.names) + ")$";
  added.valid = regcomp(&added.pattern, anchored.c_str(), REG_EXTENDED) == 0;
  return true;
}

Call find_rule(const std::string &name, Format result) {
  Call call = match(name);
  if (call.rule == nullptr && unqualified(name) != name)
    call = match(unqualified(name));
  call.result = result;
  call.rounding = rounding_in(name);
  return call;
}

Format Call::type(int index) const {
  return types.at(index) != Format::none ? types[index] : format_named(group(index));
}

Allowed Call::operator()(Value a, Value b, Value c, Value d) const {
  Value operands[] = {a, b, c, d};
  if (rule->floating > 0) {
    const std::string &suffix = groups.back();
    const Format format = suffix.empty()  ? overload_for(operands, rule->floating)
                          : suffix == "f" ? Format::f32
                                          : Format::clang_f16;
    for (int i = 0; i < rule->floating; ++i)
      operands[i] = operands[i].format == format ? operands[i] : round_to(format, operands[i]);
  }
  return rule->answers(*this, operands[0], operands[1], operands[2], operands[3]);
}

} // namespace audit
