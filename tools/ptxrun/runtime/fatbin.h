// The container in which a CUDA program carries its device code.
#pragma once

#include <string_view>

namespace ptxrun {

class Fatbin {
public:
  /// The one at the start of these bytes.
  explicit Fatbin(std::string_view bytes);
  /// The one that a program passes to __cudaRegisterFatBinary.
  static Fatbin registered(const void *wrapper);

  std::size_t size() const { return total_size; }
  /// Of the newest PTX in it, as in 90 for sm_90; 0 if there is none.
  unsigned architecture() const { return newest; }
  /// That PTX. Stops if it is absent or compressed.
  std::string_view ptx() const;

private:
  std::size_t total_size;
  unsigned newest = 0;
  bool compressed = false;
  std::string_view text;
};

[[noreturn]] void refuse_absent_ptx();

} // namespace ptxrun
