#include "options.h"

#include "stop.h"

#include <charconv>
#include <cstdlib>
#include <filesystem>

namespace ptxrun {
namespace {

constexpr const char *approx_names[] = {"low", "nearest", "high"};

// One variable for each option, because a path may hold any separator.
std::string variable_name(int index) { return "TIEBREAK_PTXRUN_OPTION_" + std::to_string(index); }

Approx parse_approx(std::string_view value) {
  for (Approx approx : {Approx::Low, Approx::Nearest, Approx::High})
    if (value == approx_names[static_cast<int>(approx)])
      return approx;
  throw std::invalid_argument("--approx takes low, nearest or high, not " + quote(value));
}

std::uint64_t parse_steps(std::string_view value) {
  std::uint64_t steps = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), steps);
  if (error != std::errc() || end != value.data() + value.size() || steps == 0)
    throw std::invalid_argument("--max-steps takes a positive integer, not " + quote(value));
  return steps;
}

// Absolute, because the program may change its directory.
std::string parse_path(std::string_view name, std::string_view value) {
  if (value.empty())
    throw std::invalid_argument(std::string(name) + " takes a file: " + std::string(name) +
                                "=FILE");
  return std::filesystem::absolute(value);
}

} // namespace

void Options::set(std::string_view option) {
  const std::string_view name = option.substr(0, option.find('='));
  const std::string_view value = option.substr(std::min(name.size() + 1, option.size()));
  if (option == "--fuse")
    fuse = true;
  else if (name == "--approx")
    approx = parse_approx(value);
  else if (name == "--max-steps")
    max_steps = parse_steps(value);
  else if (name == "--report")
    report = parse_path(name, value);
  else if (name == "--ptx")
    ptx = parse_path(name, value);
  else
    throw std::invalid_argument("unknown option " + quote(option) + "; see --help");
}

void Options::export_to_environment() const {
  int count = 0;
  auto put = [&](const std::string &option) {
    setenv(variable_name(count++).c_str(), option.c_str(), 1);
  };
  put(std::string("--approx=") + approx_names[static_cast<int>(approx)]);
  put("--max-steps=" + std::to_string(max_steps));
  if (fuse)
    put("--fuse");
  if (!report.empty())
    put("--report=" + report);
  if (!ptx.empty())
    put("--ptx=" + ptx);
  unsetenv(variable_name(count).c_str());
}

Options Options::from_environment() {
  Options options;
  for (int index = 0; const char *option = std::getenv(variable_name(index).c_str()); ++index)
    options.set(option);
  return options;
}

} // namespace ptxrun
