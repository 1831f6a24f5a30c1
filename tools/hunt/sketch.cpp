#include "sketch.h"

#include "values.h"

namespace hunt {

size_t Enumeration::Skeleton::place_of(char name) const {
  size_t place = 0;
  while (choices.at(place).name != name && choices[place].name != 0)
    ++place;
  return place;
}

// Fills the holes in the order of the text, and goes back where a type does not fit.
class Enumeration::Search {
public:
  explicit Search(Enumeration &of) : all(of) {}

  void add(unsigned sketch) {
    const Hole &root = all.sketches[sketch];
    for (size_t signature = 0; signature < all.signatures.size(); ++signature)
      apply(root, signature, {sketch}, 1);
  }

private:
  bool admits(const Hole &hole, size_t signature) {
    std::vector<bool> &answers = admitted[hole.admits];
    for (size_t i = answers.size(); i < all.signatures.size(); ++i)
      answers.push_back(hole.admits(all.signatures[i]));
    return answers[signature];
  }

  void apply(const Hole &hole, size_t index, Skeleton skeleton, size_t programs) {
    Choice &choice = skeleton.choices[skeleton.place_of(hole.name)];
    const Choice earlier = choice;
    if (earlier.name != 0 ? earlier.signature != index : !admits(hole, index))
      return;
    const Signature &signature = all.signatures[index];
    const size_t parts = hole.parts.size();
    const size_t slots = parts == 0 ? 0 : signature.operands.size();
    for (size_t first = 0; first + parts <= slots; ++first) {
      if (earlier.name != 0 && earlier.first_slot != first)
        continue;
      choice = {hole.name, static_cast<unsigned char>(first), static_cast<unsigned short>(index)};
      for (size_t i = parts; i-- > 0;)
        open.push_back({&hole.parts[i], signature.operands[first + i], signature.result.format});
      go_on(skeleton, programs);
      open.resize(open.size() - parts);
    }
  }

  void fill_leaf(const Place &place, const Skeleton &skeleton, size_t programs) {
    const Hole &hole = *place.hole;
    const auto [earlier, is_new] = leaves.try_emplace(hole.name, place.type);
    const bool is_constant = hole.listed != nullptr || hole.drawn != nullptr;
    if (is_new) {
      const Format format = place.type.format;
      go_on(skeleton,
            programs * (hole.listed ? hole.listed(format, place.result).size() : hole.draws));
      leaves.erase(earlier);
    } else if (is_constant || earlier->second == place.type) {
      go_on(skeleton, programs);
    }
  }

  void go_on(Skeleton skeleton, size_t programs) {
    if (open.empty()) {
      skeleton.end = all.count() + programs;
      return all.skeletons.push_back(skeleton);
    }
    const Place place = open.back();
    open.pop_back();
    if (place.hole->admits == nullptr) {
      fill_leaf(place, skeleton, programs);
    } else {
      for (const size_t signature : all.signatures.giving(place.type))
        apply(*place.hole, signature, skeleton, programs);
    }
    open.push_back(place);
  }

  Enumeration &all;
  std::vector<Place> open; // the next is last
  std::map<char, Type> leaves;
  std::map<bool (*)(const Signature &), std::vector<bool>> admitted;
};

class Enumeration::Writer {
public:
  Expression filled(const Place &place) {
    const Hole &hole = *place.hole;
    if (hole.admits == nullptr)
      return leaf(place);
    const Choice choice = skeleton.choices[skeleton.place_of(hole.name)];
    const Format result = signatures[choice.signature].result.format;
    return builder.applied(choice.signature, [&](size_t slot, Type type) {
      if (slot >= choice.first_slot && slot - choice.first_slot < hole.parts.size())
        return filled({&hole.parts[slot - choice.first_slot], type, result});
      return is_first_pass ? builder.opaque(type) : builder.leaf(type);
    });
  }

  struct Leaf {
    Type type;
    Expression expression;
    Value value = {};
  };

  const Signatures &signatures;
  const Skeleton &skeleton;
  Builder &builder;
  Random &random;
  bool is_first_pass;
  size_t digits; // one for each listed constant that is still to come
  std::map<char, Leaf> leaves = {};

private:
  Expression leaf(const Place &place) {
    const auto [hole, type, result] = place;
    if (const auto earlier = leaves.find(hole->name); earlier != leaves.end()) {
      const Leaf &same = earlier->second;
      return same.type == type ? same.expression
                               : builder.constant(nearest(type.format, same.value), type.lanes);
    }
    Leaf &made = leaves[hole->name] = {type, {}};
    if (hole->listed != nullptr) {
      const std::vector<Value> &values = hole->listed(type.format, result);
      made.value = values[digits % values.size()];
      digits /= values.size();
    } else if (hole->drawn != nullptr) {
      made.value = hole->drawn(type.format, random);
      digits /= hole->draws;
    } else {
      return made.expression = builder.opaque(type);
    }
    return made.expression = hole->is_literal ? builder.constant(made.value, type.lanes, true)
                                              : builder.constant(made.value, type.lanes);
  }
};

Enumeration::Enumeration(const Signatures &table, std::vector<Hole> shapes)
    : signatures(table), sketches(std::move(shapes)) {
  Search search(*this);
  for (unsigned sketch = 0; sketch < sketches.size(); ++sketch)
    search.add(sketch);
  skeletons.shrink_to_fit();
}

Expression Enumeration::written(Builder &builder, Random &random, size_t number,
                                bool is_first_pass) const {
  const auto skeleton =
      std::upper_bound(skeletons.begin(), skeletons.end(), number,
                       [](size_t wanted, const Skeleton &each) { return wanted < each.end; });
  Writer writer = {signatures, *skeleton,     builder,
                   random,     is_first_pass, skeleton->end - 1 - number};
  return writer.filled({&sketches[skeleton->sketch], {}, Format::none});
}

} // namespace hunt
