// What the launcher needs to know of an executable or a library.
#pragma once

#include <elf.h>
#include <string>
#include <vector>

namespace ptxrun {

class ElfFile {
public:
  explicit ElfFile(const std::string &path);

  /// Empty if there is none of that name.
  std::string_view section(std::string_view name) const;
  std::vector<std::string_view> needed_libraries() const;
  std::vector<std::string_view> exported_symbols() const;
  /// The symbols that it takes from this library.
  std::vector<std::string_view> symbols_imported_from(std::string_view library) const;

private:
  std::string_view contents(const Elf64_Shdr &section) const;
  std::string_view dynamic_string(std::size_t offset) const;

  std::string bytes;
  std::vector<Elf64_Shdr> sections;
  std::size_t names_index;
};

} // namespace ptxrun
