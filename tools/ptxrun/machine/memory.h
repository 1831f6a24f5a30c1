// Device memory. A generic or global address is the host's own, so that managed and mapped memory
// need nothing more. Local and shared addresses are offsets into a window, as on a GPU.
#pragma once

#include "ptx/types.h"

#include <cstdlib>
#include <map>
#include <memory>

namespace ptxrun {

using Byte = unsigned char;

inline Bits address_of(const void *pointer) { return reinterpret_cast<Bits>(pointer); }

constexpr Bits align_up(Bits value, Bits alignment) { return (value + alignment - 1) & -alignment; }

/// What unwritten memory holds. Zero would let a missing store pass for a right answer.
constexpr Byte poison = 0xcd;

/// A span of host memory of which the device may use the bytes from `first` up to `end`.
struct Window {
  Byte *base = nullptr;
  Bits first = 0;
  Bits end = 0;

  Byte *find(Bits offset, Bits size) const {
    return offset >= first && offset <= end && size <= end - offset ? base + offset : nullptr;
  }
  Byte *find_generic(Bits address, Bits size) const {
    return find(address - address_of(base), size);
  }
};

enum class Owner { Module, Host, DeviceHeap };

class Memory {
public:
  static constexpr Bits window_size = Bits{16} << 20;
  /// Offsets below this belong to nothing, so that a null pointer faults in every space.
  static constexpr Bits window_start = 1024;

  Memory();

  /// Null when memory is exhausted.
  Byte *allocate(Bits size, Owner owner, Bits alignment = 256);
  /// False unless this is the start of an allocation of that owner.
  bool release(Bits address, Owner owner);
  void release_all(Owner owner);
  Bits available() const { return capacity - allocated; }

  /// Null unless all the bytes lie in one allocation.
  Byte *find_global(Bits address, Bits size) {
    Byte *bytes = recent.find_generic(address, size);
    return bytes ? bytes : search(address, size);
  }

  /// The bytes of one load or store. Faults if they are misaligned or belong to nothing.
  Byte *access(Space space, Bits address, Bits size) {
    Byte *bytes = find(space, address, size);
    if (!bytes || (address & (size - 1)) != 0)
      refuse(space, address, size, bytes != nullptr);
    return bytes;
  }

  /// What turns an address in this space into a generic one.
  Bits generic_base(Space space) const {
    const Window *window = window_of(space);
    return window ? address_of(window->base) : 0;
  }

  bool is_in(Space space, Bits generic_address) const;

  Bits capacity = Bits{4} << 30;
  Window stack; // local variables and parameters
  Window shared;

private:
  struct Allocation {
    std::unique_ptr<Byte, void (*)(void *)> bytes;
    Bits size;
    Owner owner;
  };

  const Window *window_of(Space space) const {
    return space == Space::Local || space == Space::Param ? &stack
           : space == Space::Shared                       ? &shared
                                                          : nullptr;
  }

  Byte *find(Space space, Bits address, Bits size) {
    if (const Window *window = window_of(space))
      return window->find(address & low_bits(32), size); // Such addresses wrap at 32 bits.
    if (space == Space::Generic)
      for (const Window *window : {&stack, &shared})
        if (Byte *bytes = window->find_generic(address, size))
          return bytes;
    return find_global(address, size);
  }

  Byte *search(Bits address, Bits size);
  [[noreturn]] static void refuse(Space space, Bits address, Bits size, bool misaligned);

  std::unique_ptr<Byte, void (*)(void *)> windows;
  std::map<Bits, Allocation> allocations;
  Window recent;
  Bits allocated = 0;
};

} // namespace ptxrun
