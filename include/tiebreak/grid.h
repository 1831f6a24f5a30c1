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
  Bits operands[max_operands];
  Bits got;
  Answer wanted;
  int lane;
};

struct Digested {
  unsigned count;
  Bits digest;
};

struct Tally {
  Digested wanted;
  Digested open;
  Digested wrong;
  bool evaluated;
  bool malformed;
  const char *waiver;
  Mismatch first[mismatches_shown];
};

// Where the mode flushes, a point has several readings: its operands with some subset flushed.
struct Point {
  Bits reading[max_operands];
  unsigned flushable;
  unsigned flushed;
  unsigned wrong_lanes; // those that no reading so far explains
  Answer wanted;
};

struct Grid {
  Inputs sets[max_operands];
  int position[max_operands];
  Point point;
  Tally tally;
  unsigned number; // in the order of cases(), from 1
};

static __shared__ Grid grid_state;
static __device__ Tally tallies_of_workers[max_parallel_grids];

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
    put(current.operation.operands[i]);
    put(' ');
    put(name_of(grid_state.sets[i]));
  }
  put(") = ");
  put(current.operation.result);
  put(" at ");
  put_decimal(tally.wanted.count);
  put(" points,");
  end_with_digest(tally.wanted.digest);
  if (tally.malformed)
    report_error("the model's value is not of the result's type");
  report_unevaluated(tally.evaluated ? nullptr : tally.waiver);
#pragma unroll 1
  for (unsigned i = 0; i < tally.wrong.count && i < mismatches_shown; ++i) {
    const Mismatch &mismatch = tally.first[i];
    put("# FAIL opaque at ");
    put_operands(mismatch.operands);
    end_mismatch(mismatch.got, mismatch.wanted, mismatch.lane);
  }
  if (tally.wrong.count > 0) {
    put("# mismatches ");
    put_decimal(tally.wrong.count);
    end_with_digest(tally.wrong.digest);
  }
  if (tally.open.count > 0) {
    put("# open opaque");
    end_with_digest(tally.open.digest);
  }
}

// Counts through the sets like an odometer, the last operand fastest. False once it has wrapped.
__device__ TIEBREAK_OUTLINE bool next_point(bool starting) {
  Grid &grid = grid_state;
  bool moved = false;
#pragma unroll 1
  for (int i = current.operation.arity - 1; i >= 0 && !moved; --i) {
    const Format format = current.operation.operands[i];
    moved = !starting && grid.position[i] + 1 < input_count(grid.sets[i], format);
    grid.position[i] = moved ? grid.position[i] + 1 : 0;
    current.operands[i] =
        input(grid.sets[i], format, current.operation.result, grid.position[i]).bits;
    grid.point.reading[i] = current.operands[i];
  }
  return moved;
}

// False if the grid is not this block's to work out, or if a worker has done so.
__device__ TIEBREAK_OUTLINE bool take_grid(const Traits &operation) {
  Grid &grid = grid_state;
  const bool shared_out = parallel_grids && ++grid.number <= max_parallel_grids;
  if (is_worker() && (!shared_out || grid.number % gridDim.x != blockIdx.x))
    return false;
  take_operation(operation);
  if (shared_out && !is_worker() && tallies_of_workers[grid.number - 1].wanted.count > 0) {
    grid.tally = tallies_of_workers[grid.number - 1];
    report_grid();
    return false;
  }
  grid.tally = {};
  grid.point = {};
  next_point(true);
  return true;
}

template <class... Sets>
__device__ TIEBREAK_OUTLINE bool start_grid(const Traits &operation, Sets... sets) {
  Inputs *next = grid_state.sets;
  ((*next++ = sets), ...);
  return take_grid(operation);
}

// Takes in what the model wants of this reading. True if the operation is to be evaluated.
__device__ TIEBREAK_OUTLINE bool take_reading() {
  Point &point = grid_state.point;
  Tally &tally = grid_state.tally;
  const char *waiver = apply_mode();
  if (mode::ftz && point.flushed != 0) {
    point.wrong_lanes = waiver != nullptr ? 0 : point.wrong_lanes;
    return false;
  }
  tally.wanted = {tally.wanted.count + 1, mix(tally.wanted.digest, current.expected.shown)};
  tally.malformed = tally.malformed || !is_well_formed();
  tally.waiver = waiver;
  const bool due = waiver == nullptr && current.operation.missing_feature == nullptr;
  tally.evaluated = tally.evaluated || due;
  for (Bits &result : current.results)
    result = never_stored;
  point.wanted = current.expected.held;
  point.flushable = flushable_operands();
  point.wrong_lanes = due ? (1U << current.operation.lanes) - 1 : 0;
  return due;
}

// Steps through the subsets of the flushable operands, and back to none once a reading fits.
__device__ inline bool next_reading() {
  Point &point = grid_state.point;
  point.flushed = point.wrong_lanes == 0 ? 0 : (point.flushed - point.flushable) & point.flushable;
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i) {
    const Bits sign = current.operands[i] & sign_bit(current.operation.operands[i]);
    point.reading[i] = (point.flushed >> i & 1) != 0 ? sign : current.operands[i];
  }
  return point.flushed != 0;
}

__device__ inline void tally_lane(int lane) {
  const Point &point = grid_state.point;
  Tally &tally = grid_state.tally;
  const bool wrong = (point.wrong_lanes >> lane & 1) != 0;
  if (wrong && tally.wrong.count < mismatches_shown) {
    Mismatch &mismatch = tally.first[tally.wrong.count];
    mismatch = {{}, current.results[lane], point.wanted, lane};
    for (int i = 0; i < max_operands; ++i)
      mismatch.operands[i] = current.operands[i];
  }
  if (wrong || point.flushable != 0 || is_open(point.wanted)) {
    Digested &sum = wrong ? tally.wrong : tally.open;
    const Bits got = canonical_bits({current.operation.result, current.results[lane]});
    sum = {sum.count + 1, mix(mix(sum.digest, tally.wanted.count), got)};
  }
}

// Judges the results by this reading and moves on. False at the end of the grid.
__device__ TIEBREAK_OUTLINE bool advance() {
  Point &point = grid_state.point;
  if (point.wrong_lanes != 0 || point.flushed != 0) {
#pragma unroll 1
    for (int lane = 0; lane < current.operation.lanes; ++lane) {
      if (accepts(current.expected.held, current.results[lane], Path::opaque))
        point.wrong_lanes &= ~(1U << lane);
    }
    if (mode::ftz && next_reading())
      return true;
#pragma unroll 1
    for (int lane = 0; lane < current.operation.lanes; ++lane)
      tally_lane(lane);
  }
  if (next_point(false))
    return true;
  if (is_worker())
    tallies_of_workers[grid_state.number - 1] = grid_state.tally;
  else
    report_grid();
  return false;
}

template <class Result, class... Operands, class Body, class Model>
__device__ TIEBREAK_OUTLINE void run_grid(const Operation<Result(Operands...), Body> &op,
                                          const Model &model) {
  constexpr Format formats[max_operands] = {format_of<Operands>...};
  const Bits *x = grid_state.point.reading;
  do {
    expect(model({formats[0], x[0]}, {formats[1], x[1]}, {formats[2], x[2]}, {formats[3], x[3]}));
    if (take_reading())
      evaluate_opaque(op, IndicesOf<Operands...>{});
  } while (advance());
}

} // namespace detail

// Where the mode flushes, a result is right if it is so with any of the operands flushed.
template <class Op, class Model, class... Sets>
__device__ void grid(const Op &op, const Model &model, Sets... sets) {
  static_assert(same_type<IndicesOf<Sets...>, typename Op::OperandIndices> && sizeof...(Sets) > 0,
                "one set of inputs for each operand");
  if (detail::start_grid(op.traits, sets...))
    detail::run_grid(op, model);
}

} // namespace tiebreak
