#include "launcher/elf_file.h"

#include "bytes.h"

namespace ptxrun {
namespace {

std::string_view string_at(std::string_view table, std::size_t offset) {
  table.remove_prefix(std::min(offset, table.size()));
  return table.substr(0, table.find('\0'));
}

template <class T> std::vector<T> entries_of(std::string_view table) {
  std::vector<T> entries;
  for (std::size_t offset = 0; offset < table.size(); offset += sizeof(T))
    entries.push_back(read_at<T>(table, offset));
  return entries;
}

} // namespace

ElfFile::ElfFile(const std::string &path) : bytes(read_file(path)) {
  if (bytes.rfind(ELFMAG "\2", 0) != 0)
    gap(quote(path) + " is not a 64-bit ELF executable");
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  for (std::size_t index = 0; index < header.e_shnum; ++index)
    sections.push_back(read_at<Elf64_Shdr>(bytes, header.e_shoff + index * sizeof(Elf64_Shdr)));
  names_index = header.e_shstrndx;
  if (names_index >= sections.size())
    gap(quote(path) + " has no table of sections");
}

std::string_view ElfFile::contents(const Elf64_Shdr &section) const {
  return std::string_view(bytes).substr(std::min(section.sh_offset, bytes.size()), section.sh_size);
}

std::string_view ElfFile::section(std::string_view name) const {
  for (const Elf64_Shdr &candidate : sections)
    if (string_at(contents(sections[names_index]), candidate.sh_name) == name)
      return contents(candidate);
  return {};
}

std::string_view ElfFile::dynamic_string(std::size_t offset) const {
  return string_at(section(".dynstr"), offset);
}

std::vector<std::string_view> ElfFile::needed_libraries() const {
  std::vector<std::string_view> names;
  for (const auto &entry : entries_of<Elf64_Dyn>(section(".dynamic")))
    if (entry.d_tag == DT_NEEDED)
      names.push_back(dynamic_string(entry.d_un.d_val));
  return names;
}

std::vector<std::string_view> ElfFile::exported_symbols() const {
  std::vector<std::string_view> names;
  for (const auto &symbol : entries_of<Elf64_Sym>(section(".dynsym")))
    if (symbol.st_shndx != SHN_UNDEF)
      names.push_back(dynamic_string(symbol.st_name));
  return names;
}

std::vector<std::string_view> ElfFile::symbols_imported_from(std::string_view library) const {
  const std::string_view needs = section(".gnu.version_r");
  const auto symbols = entries_of<Elf64_Sym>(section(".dynsym"));
  std::vector<std::string_view> names;
  for (std::size_t offset = 0; offset < needs.size();) {
    const auto need = read_at<Elf64_Verneed>(needs, offset);
    // libcudart has a single version.
    const auto version = read_at<Elf64_Vernaux>(needs, offset + need.vn_aux).vna_other;
    if (dynamic_string(need.vn_file) == library)
      for (std::size_t index = 0; index < symbols.size(); ++index)
        if (read_at<Elf64_Half>(section(".gnu.version"), index * sizeof(Elf64_Half)) == version)
          names.push_back(dynamic_string(symbols[index].st_name));
    offset += need.vn_next ? need.vn_next : needs.size();
  }
  return names;
}

} // namespace ptxrun
