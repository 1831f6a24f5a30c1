// Reading files, and structures out of them.
#pragma once

#include "stop.h"

#include <cstring>
#include <filesystem>
#include <fstream>

namespace ptxrun {

inline std::string read_file(const std::string &path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error)
    gap("cannot read " + quote(path) + ": " + error.message());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size()))
    gap("cannot read " + quote(path) + ": " + std::strerror(errno));
  return bytes;
}

/// Reads a plain structure out of a file's bytes, which may be cut short.
template <class T> T read_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T))
    gap("the program's file is damaged");
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

} // namespace ptxrun
