#include "generator.h"

#include "constants.h"
#include "values.h"

namespace hunt {
namespace {

// How many programs of a batch are of each kind.
constexpr size_t single_share = 32;
constexpr size_t plain_share = 128;
constexpr size_t unary_edge_share = 224;
constexpr size_t everyday_edge_share = 224;
constexpr size_t other_edge_share = 64;
constexpr size_t pair_share = 256;
constexpr size_t chain_share = 384;
constexpr size_t sampled_share = 736;
constexpr size_t vector_share = 256; // of the sampled ones, where there are vectors

bool is_any(const Signature &) { return true; }
bool is_unary(const Signature &signature) { return signature.operands.size() == 1; }
bool is_everyday_binary(const Signature &signature) {
  return !is_unary(signature) && is_everyday(signature);
}
bool is_other(const Signature &signature) {
  return !is_unary(signature) && !is_everyday(signature);
}

// For the front end, for the optimiser, and beside other constants in place of operands.
size_t ways_to_give_a_constant(const std::vector<Type> &slots) { return slots.size() == 1 ? 2 : 3; }

// The place of a step in an order that visits all of `count` before any again.
size_t shuffled(Bits step, size_t count, Bits seed) {
  constexpr Bits prime = 2654435761; // greater than any count
  return (step % count * prime + seed % count) % count;
}

// A front end's reader errs at the ends of the range, if anywhere.
Expression inexact_literal(Random &random) {
  const Format format = random.percent(50) ? Format::f32 : Format::f64;
  const Bits subnormal = (random.bits() & low_bits(fraction_bits(format))) >>
                         random.pick(std::vector{0, 1, fraction_bits(format) - 1});
  const Bits size = random.percent(50) ? subnormal : magnitude(sampled_value(format, random, {}));
  return as_inexact_literal({format, std::min(size, largest_bits(format) - 1)},
                            random.pick(std::vector{1, 2, 4, 4, 6, 7}), random.percent(30));
}

} // namespace

Generator::Generator(const Toolchain &toolchain)
    : signatures(toolchain), chains(signatures),
      lists{{plain_values, plain_share, is_any},
            {edge_values, unary_edge_share, is_unary},
            {edge_values, everyday_edge_share, is_everyday_binary},
            {edge_values, other_edge_share, is_other}} {
  if (const std::optional<Toolchain> narrower = toolchain.for_vectors())
    of_vectors.emplace(*narrower);
  for (Constants &list : lists) {
    size_t count = 0;
    for (size_t i = 0; i < signatures.size(); ++i) {
      const std::vector<Type> &types = signatures[i].operands;
      const bool is_taken = list.takes(signatures[i]);
      for (const Type type : types) {
        if (is_taken)
          count += list.values(type.format).size() * ways_to_give_a_constant(types);
      }
      list.running_count.push_back(count);
    }
  }
}

Expression Generator::with_constant(Builder &builder, const Constants &list, size_t index) const {
  const std::vector<size_t> &running = list.running_count;
  const size_t which = std::upper_bound(running.begin(), running.end(), index) - running.begin();
  const std::vector<Type> &types = signatures[which].operands;
  const size_t ways = ways_to_give_a_constant(types);
  index -= which == 0 ? 0 : running[which - 1];
  const size_t way = index % ways;
  size_t chosen = 0;
  for (index /= ways; index >= list.values(types[chosen].format).size(); ++chosen)
    index -= list.values(types[chosen].format).size();
  return builder.applied(which, [&](size_t slot, Type type) {
    if (slot == chosen)
      return builder.constant(list.values(type.format)[index], type.lanes, way != 1);
    return way == 2 ? builder.constant(type) : builder.opaque(type);
  });
}

Expression Generator::pair(Builder &builder, size_t number, bool is_first_pass) const {
  const Pair pair = signatures.pair(number);
  const auto leaf = [&](size_t, Type type) {
    return is_first_pass ? builder.opaque(type) : builder.leaf(type);
  };
  return builder.applied(pair.outer, [&](size_t slot, Type type) {
    return slot == pair.slot ? builder.applied(pair.inner, leaf) : leaf(slot, type);
  });
}

Expression Generator::sampled(Builder &builder, Random &random) const {
  static const std::vector<size_t> sizes = {1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6};
  const Type type = signatures.sampled_type(random);
  if (random.percent(1))
    return builder.counting_loop(random.percent(60) ? Format::f32 : Format::f64);
  if (random.percent(2))
    return inexact_literal(random);
  builder.is_plain = random.percent(60);
  return random.percent(4) ? builder.loop(type) : builder.tree(type, random.pick(sizes));
}

// PTX has instructions for pairs. Other lengths are widened or split.
Generated Generator::on_vectors(Random &random) const {
  static const std::vector<int> lengths = {2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 8, 16};
  static const std::vector<size_t> sizes = {1, 2, 2, 3, 3, 4, 5};
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the caller has looked.
  const Signatures &table = *of_vectors;
  Builder builder(table, random);
  builder.is_plain = random.percent(50);
  const Type type = table.sampled_type(random);
  Program program = builder.finish(builder.tree(type, random.pick(sizes))).program;
  program.vector.length = random.pick(lengths);
  program.vector.lane = static_cast<int>(random.below(program.vector.length));
  return {std::move(program)};
}

bool Generator::could_write(const Program &program) const {
  if (!program.is_on_vectors())
    return signatures.make_up(program);
  return of_vectors && of_vectors->make_up(program) &&
         !has_part(program.expression, Expression::inexact_literal);
}

std::vector<Generated> Generator::batch(Bits seed, Bits number, Random &random) const {
  const Bits start = Random(seed, ~Bits{0}).bits();
  std::vector<Generated> programs;
  const auto add = [&](size_t share, const std::function<Expression(Builder &, Bits)> &make) {
    for (Bits step = number * share; step < (number + 1) * share; ++step) {
      Builder builder(signatures, random);
      programs.push_back(builder.finish(make(builder, step)));
    }
  };
  add(single_share, [&](Builder &builder, Bits step) {
    const bool is_first_pass = step < signatures.size();
    return builder.applied(shuffled(step, signatures.size(), start), [&](size_t, Type type) {
      return is_first_pass ? builder.opaque(type) : builder.leaf(type);
    });
  });
  for (const Constants &list : lists) {
    add(list.share, [&](Builder &builder, Bits step) {
      return with_constant(builder, list, shuffled(step, list.running_count.back(), start));
    });
  }
  add(chain_share, [&](Builder &builder, Bits step) {
    return chains.written(builder, shuffled(step, chains.count(), start));
  });
  add(pair_share, [&](Builder &builder, Bits step) {
    const size_t count = signatures.pair_count();
    return pair(builder, shuffled(step, count, start), step < count);
  });
  const size_t vectors = of_vectors ? vector_share : 0;
  add(sampled_share - vectors, [&](Builder &builder, Bits) { return sampled(builder, random); });
  for (size_t i = 0; i < vectors; ++i)
    programs.push_back(on_vectors(random));
  return programs;
}

} // namespace hunt
