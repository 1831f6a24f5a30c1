// What a toolchain has, and so what a valid program for it may use.
#pragma once

#include "lib/mode.h"
#include "lib/operation.h"
#include "random.h"

#include <optional>

namespace hunt {

struct Toolchain {
  std::string compiler; // nvcc, clang or nvrtc
  int version = 0;      // the compiler's major
  int sm = 0;
  Mode mode;
  bool is_for_vectors = false; // it then has only what applies to each lane of a vector

  // The same for programs on vectors, if it has those.
  std::optional<Toolchain> for_vectors() const;

  std::vector<Type> types() const;

  // How a program can call the operation on this type: by its name, as a builtin, or not at all.
  std::vector<std::string> spellings(const Operation &operation, Type type) const;
};

bool has_cast(Type to, Type from);

// Whether the whole of an operation's name matches a regular expression, which is a literal.
bool is_one_of(const std::string &name, const char *pattern);

} // namespace hunt
