#include "generator.h"

#include "constants.h"
#include "idioms.h"
#include "values.h"

namespace hunt {
namespace {

constexpr size_t batch_size = 2048;

// Beside the families' weights, each of which is a size over a patience.
constexpr size_t sampled_weight = 900;
constexpr size_t vector_weight = 900;
// A family that is through goes on more slowly, with other operands and spellings.
constexpr size_t slowing = 8;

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
  const int eighths = random.pick(std::vector{1, 2, 4, 4, 6, 7});
  return as_inexact_literal({format, std::min(size, largest_bits(format) - 1)}, eighths,
                            random.percent(30));
}

std::vector<VectorShape> every_shape() {
  std::vector<VectorShape> shapes;
  for (const int length : {2, 3, 4, 5, 8}) {
    for (int lane = 0; lane < length; ++lane)
      shapes.push_back({length, lane});
  }
  return shapes;
}

// Coverage is counted on scalars alone.
Generated in_shape(Generated made, VectorShape shape) {
  made.program.vector = shape;
  if (made.program.is_on_vectors())
    made.marks.clear();
  return made;
}

} // namespace

Generator::Generator(const Toolchain &toolchain) : signatures(toolchain) {
  if (const std::optional<Toolchain> narrower = toolchain.for_vectors())
    of_vectors.emplace(*narrower);
}

std::vector<Generator::Stretch> Generator::stretches_of(Bits batch) const {
  std::vector<Stretch> stretches(families.size());
  std::vector<size_t> weights(families.size());
  for (Bits number = 0; number <= batch; ++number) {
    size_t total = sampled_weight + (of_vectors ? vector_weight : 0);
    for (size_t i = 0; i < families.size(); ++i) {
      const size_t size = families[i].count();
      stretches[i].first += stretches[i].count;
      total += weights[i] = size / families[i].patience / (stretches[i].first < size ? 1 : slowing);
    }
    for (size_t i = 0; i < families.size(); ++i)
      stretches[i].count =
          families[i].count() == 0 ? 0 : std::max<size_t>(1, batch_size * weights[i] / total);
  }
  return stretches;
}

Generated Generator::sampled(Random &random) const {
  static const std::vector<size_t> sizes = {2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 6};
  Builder builder(signatures, random);
  const Type type = signatures.sampled_type(random);
  if (random.percent(3))
    return builder.finish(builder.counting_loop(random.percent(60) ? Format::f32 : Format::f64));
  if (random.percent(2))
    return builder.finish(inexact_literal(random));
  builder.is_plain = random.percent(60);
  return builder.finish(random.percent(4) ? builder.loop(type)
                                          : builder.tree(type, random.pick(sizes)));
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
  Generated made = builder.finish(builder.tree(type, random.pick(sizes)));
  const int length = random.pick(lengths);
  return in_shape(std::move(made), {length, static_cast<int>(random.below(length))});
}

bool Generator::could_write(const Program &program) const {
  if (!program.is_on_vectors())
    return signatures.make_up(program);
  return of_vectors && of_vectors->make_up(program) &&
         !has_part(program.expression, Expression::inexact_literal);
}

const std::vector<Generator::Family> &Generator::all_families() {
  if (!families.empty())
    return families;
  for (Idiom &idiom : all_idioms()) {
    if (idiom.is_on_vectors && !of_vectors)
      continue;
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): see just above.
    const Signatures &table = idiom.is_on_vectors ? *of_vectors : signatures;
    families.push_back({idiom.name,
                        idiom.patience,
                        table,
                        {table, std::move(idiom.sketches)},
                        idiom.is_on_vectors ? every_shape() : std::vector{VectorShape{}}});
  }
  return families;
}

std::vector<Generated> Generator::batch(Bits seed, Bits number, Random &random) {
  all_families();
  const Bits start = Random(seed, ~Bits{0}).bits();
  const std::vector<Stretch> stretches = stretches_of(number);
  std::vector<Generated> programs;
  for (size_t i = 0; i < families.size(); ++i) {
    const Family &family = families[i];
    for (Bits step = stretches[i].first; step < stretches[i].first + stretches[i].count; ++step) {
      const size_t place = shuffled(step, family.count(), start);
      const size_t shapes = family.shapes.size();
      Builder builder(family.signatures, random);
      programs.push_back(in_shape(builder.finish(family.programs.written(
                                      builder, random, place / shapes, step < family.count())),
                                  family.shapes[place % shapes]));
    }
  }
  while (programs.size() < batch_size) {
    const bool is_vector =
        of_vectors && random.below(sampled_weight + vector_weight) < vector_weight;
    programs.push_back(is_vector ? on_vectors(random) : sampled(random));
  }
  // Some faults need another kind of code in the same function.
  random.shuffle(programs);
  return programs;
}

} // namespace hunt
