// What the command line asks for. The launcher hands it to the runtime in the environment.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ptxrun {

enum class Approx { Low, Nearest, High };

struct Options {
  Approx approx = Approx::Nearest;
  bool fuse = false;
  std::uint64_t max_steps = 1'000'000'000; // for each thread
  std::string report;
  std::string ptx;

  /// Takes one "--name[=value]"; throws std::invalid_argument if it is none of ours.
  void set(std::string_view option);
  void export_to_environment() const;
  static Options from_environment();
};

} // namespace ptxrun
