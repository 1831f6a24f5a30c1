// The operations that a hunt applies: each exact one of the table, on each type that it has.
#pragma once

#include "program.h"

#include <map>

namespace hunt {

struct Signature {
  Expression blank; // without its children
  Type result;
  std::vector<Type> operands;
  size_t first_pair = 0; // see Signatures::number_of

  std::string text() const; // float fminf(float, float)
};

// One operation as an operand of another.
struct Pair {
  size_t outer, slot, inner;
};

class Signatures {
public:
  explicit Signatures(const Toolchain &toolchain);

  const Signature &operator[](size_t index) const { return all[index]; }
  size_t size() const { return all.size(); }
  const std::vector<size_t> &giving(Type type) const { return by_result.at(key(type)).indices; }

  std::optional<size_t> cast(Type to, Type from) const;

  // The favourites are the few operations that optimisers have most rules for.
  size_t sampled(Type result, bool only_favourites, Random &random) const;
  Type sampled_type(Random &random) const;

  // Whether each operation of a program is one of these, so that it is sure to be valid.
  bool make_up(const Program &program) const;

  // Pairs are numbered from 0, those of one outer operation together.
  size_t pair_count() const { return pairs; }
  size_t number_of(Pair pair) const;

  struct Macro {
    Expression name;
    Value value;
  };
  std::vector<Macro> macros;

private:
  struct Givers {
    std::vector<size_t> indices;
    std::vector<double> running_weight[2]; // of all, and of the favourites
  };
  static unsigned key(Type type) { return static_cast<unsigned>(type.format) << 8 | type.lanes; }

  void add_operation(const Operation &operation, const Toolchain &toolchain);
  void add(Signature signature, const Mode &mode);
  void weigh();

  std::vector<Type> types;
  std::vector<Signature> all;
  std::map<unsigned, Givers> by_result;
  size_t pairs = 0;
};

// The same for all operations that differ only in type, spelling, rounding or relation.
std::string family_of(const Expression &node);

} // namespace hunt
