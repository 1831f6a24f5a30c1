// A sketch is the shape of a program, with holes for its operations and leaves. An enumeration
// numbers every way to fill some sketches that is well typed.
#pragma once

#include "builder.h"

namespace hunt {

// Holes of one name are filled alike. One with none of the three functions is an opaque operand.
struct Hole {
  char name;
  bool (*admits)(const Signature &) = nullptr;
  // The constants to go through, for an operand of an operation that gives `result`.
  const std::vector<Value> &(*listed)(Format, Format result) = nullptr;
  Value (*drawn)(Format, Random &) = nullptr;
  size_t draws = 1;
  bool is_literal = false; // any other constant is written in one of its ways, at random
  std::vector<Hole> parts = {};

  // The parts go into neighbouring slots, wherever they fit. Any other slot gets a new leaf.
  template <class... Holes> Hole operator()(const Holes &...operands) const {
    return {name, admits, nullptr, nullptr, 1, false, {operands...}};
  }
};

class Enumeration {
public:
  Enumeration(const Signatures &table, std::vector<Hole> shapes);

  size_t count() const { return skeletons.empty() ? 0 : skeletons.back().end; }

  // After the first pass, a slot that the sketch leaves free may also get a constant.
  Expression written(Builder &builder, Random &random, size_t number, bool is_first_pass) const;

private:
  struct Choice {
    char name = 0;
    unsigned char first_slot = 0;
    unsigned short signature = 0;
  };
  // A sketch with its operations chosen. It stands for one program for each choice of constants.
  struct Skeleton {
    unsigned sketch;
    std::array<Choice, 5> choices = {};
    size_t end = 0; // of the numbers of those programs

    // The one of that name, or else the first that is unused.
    size_t place_of(char name) const;
  };
  struct Place {
    const Hole *hole;
    Type type;
    Format result; // of the operation that it is an operand of
  };
  class Search;
  class Writer;

  const Signatures &signatures;
  std::vector<Hole> sketches;
  std::vector<Skeleton> skeletons;
};

} // namespace hunt
