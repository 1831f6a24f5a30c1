// Every combination of some sets of inputs, on the opaque path, against the model:
//   grid(add, MODEL(model::add(a, b)), edges, edges);
#pragma once

#include "detail/current.h"
#include "digest.h"
#include "inputs.h"
#include "model.h"

// What is wanted, as an expression of the Values a, b, c and d.
#define MODEL(...)                                                                                 \
  [=]([[maybe_unused]] ::tiebreak::Value a, [[maybe_unused]] ::tiebreak::Value b,                  \
      [[maybe_unused]] ::tiebreak::Value c,                                                        \
      [[maybe_unused]] ::tiebreak::Value d) { return __VA_ARGS__; }

namespace tiebreak {
namespace detail {

inline constexpr unsigned mismatches_shown = 3;

struct Mismatch {
  Value operands[max_operands];
  Value got;
  Answer wanted;
  int lane;
};

struct Tally {
  unsigned points;
  unsigned evaluated;
  unsigned open;
  unsigned mismatches;
  bool malformed;
  const char *waiver;
  Bits wanted_digest;
  Bits open_digest;
  Bits mismatch_digest;
};

struct Grid {
  Inputs sets[max_operands];
  int position[max_operands];
  Tally tally;
  Mismatch first[mismatches_shown];
  // The point in hand, and its reading: the operands with those of a subset flushed to zero.
  Value got;
  Answer wanted;
  Value reading[max_operands];
  unsigned flushable;
  unsigned flushed;
};

static __device__ Grid grid_state;

// Counts through the sets like an odometer, the last operand fastest.
__device__ TIEBREAK_OUTLINE bool next_point() {
  Grid &grid = grid_state;
  const bool starting = grid.tally.points == 0;
  bool moved = false;
#pragma unroll 1
  for (int i = current.operation.arity - 1; i >= 0 && !moved; --i) {
    const Format format = current.operands[i].format;
    moved = !starting && grid.position[i] + 1 < input_count(grid.sets[i], format);
    grid.position[i] = moved ? grid.position[i] + 1 : 0;
    current.operands[i] = input(grid.sets[i], format, current.operation.result, grid.position[i]);
    grid.reading[i] = current.operands[i];
  }
  grid.flushed = 0;
  return starting || moved;
}

// Takes in what is wanted at this point. True if the operation is to be evaluated.
__device__ TIEBREAK_OUTLINE bool prepare_point() {
  Tally &tally = grid_state.tally;
  ++tally.points;
  tally.wanted_digest = mix(tally.wanted_digest, current.expected.shown);
  tally.malformed = tally.malformed || !is_well_formed();
  if (const char *waiver = apply_mode()) {
    tally.waiver = waiver;
    return false;
  }
  if (current.operation.lanes > 1)
    choose_fillers();
  grid_state.wanted = current.expected.held;
  grid_state.flushable = 0;
#pragma unroll 1
  for (int i = 0; mode::ftz && i < current.operation.arity; ++i)
    grid_state.flushable |= may_flush_operand(i) ? 1U << i : 0;
  return current.operation.missing_feature == nullptr;
}

__device__ inline void read_with_flushed(unsigned subset) {
  grid_state.flushed = subset;
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i) {
    const Value operand = current.operands[i];
    grid_state.reading[i] =
        (subset >> i & 1) != 0 ? model::zero(operand.format, is_negative(operand)) : operand;
  }
}

// Judges the result by the present reading. True if the model must be asked for another.
__device__ TIEBREAK_OUTLINE bool needs_another_reading() {
  Grid &grid = grid_state;
  Tally &tally = grid.tally;
  const bool waived_when_flushed = grid.flushed != 0 && apply_mode() != nullptr;
  const bool right = waived_when_flushed || accepts(current.expected.held, grid.got, Path::opaque);
  if (grid.flushable != 0) {
    read_with_flushed(right ? 0 : (grid.flushed - grid.flushable) & grid.flushable);
    if (grid.flushed != 0)
      return true;
    current.expected.held = grid.wanted;
  }
  ++tally.evaluated;
  if (!right) {
    if (tally.mismatches < mismatches_shown) {
      Mismatch &mismatch = grid.first[tally.mismatches];
#pragma unroll 1
      for (int i = 0; i < current.operation.arity; ++i)
        mismatch.operands[i] = current.operands[i];
      mismatch.got = grid.got;
      mismatch.wanted = grid.wanted;
      mismatch.lane = current.lane;
    }
    ++tally.mismatches;
    tally.mismatch_digest = mix(mix(tally.mismatch_digest, tally.points), canonical_bits(grid.got));
  } else if (grid.flushable != 0 || is_open(grid.wanted)) {
    ++tally.open;
    tally.open_digest = mix(tally.open_digest, canonical_bits(grid.got));
  }
  return false;
}

__device__ TIEBREAK_OUTLINE void end_with_digest(Bits digest) {
  put(" digest 0x");
  put_hex_digits(digest, 16);
  end_line();
}

__device__ TIEBREAK_OUTLINE void report_grid() {
  const Tally &tally = grid_state.tally;
  ++totals.cases;
  put_operation();
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i) {
    put(i == 0 ? "(" : ", ");
    put(name_of(current.operands[i].format));
    put(' ');
    put(name_of(grid_state.sets[i]));
  }
  put(") = ");
  put(name_of(current.operation.result));
  put(" at ");
  put_decimal(tally.points);
  put(" points,");
  end_with_digest(tally.wanted_digest);
  if (tally.malformed)
    report_error("the model's value is not of the result's type");
  report_unevaluated(tally.evaluated == 0 ? tally.waiver : nullptr);
#pragma unroll 1
  for (unsigned i = 0; i < tally.mismatches && i < mismatches_shown; ++i) {
    const Mismatch &mismatch = grid_state.first[i];
    put("# FAIL opaque at ");
    put_operands(mismatch.operands);
    end_mismatch(mismatch.got, mismatch.wanted, mismatch.lane);
  }
  if (tally.mismatches > 0) {
    put("# mismatches ");
    put_decimal(tally.mismatches);
    end_with_digest(tally.mismatch_digest);
  }
  if (tally.open > 0) {
    put("# open opaque");
    end_with_digest(tally.open_digest);
  }
}

template <class Model> __device__ TIEBREAK_OUTLINE void consult(Model model, Format result) {
  const Value *x = grid_state.reading;
  current.expected = expectation(result, model(x[0], x[1], x[2], x[3]));
}

template <class Result, class... Operands, class Body, class Model>
__device__ TIEBREAK_OUTLINE void run_grid(Body body, Model model) {
  grid_state.tally = {};
  while (next_point()) {
    consult(model, format_of<Result>);
    if (!prepare_point())
      continue;
#pragma unroll 1
    for (current.lane = 0; current.lane < Type<Result>::lanes; ++current.lane) {
      grid_state.got = {format_of<Result>,
                        evaluate_opaque<Result, Operands...>(body, IndicesOf<Operands...>{})};
      while (needs_another_reading())
        consult(model, format_of<Result>);
    }
  }
  report_grid();
}

} // namespace detail

// Where the mode flushes, a result is right if it is so with any of the operands flushed.
template <class Result, class... Operands, class Body, class Model, class... Sets>
__device__ void grid(Operation<Result(Operands...), Body> op, Model model, Sets... sets) {
  static_assert(sizeof...(Sets) == sizeof...(Operands) && sizeof...(Sets) > 0,
                "one set of inputs for each operand");
  detail::current.operation = op.traits;
  int i = 0;
  ((detail::current.operands[i].format = format_of<Operands>, detail::grid_state.sets[i++] = sets),
   ...);
  detail::run_grid<Result, Operands...>(op.body, model);
}

} // namespace tiebreak
