// The case in hand, and what single cases and grids do with it alike.
//
// Build time is the suite's scarcest resource, and it goes with the code that is repeated for
// each case and operation. So that code only fills in this state, and the rest exists once.
#pragma once

#include "../operation.h"
#include "../want.h"
#include "line.h"
#include "workers.h"

namespace tiebreak::detail {

struct Current {
  Traits operation;
  Bits operands[max_operands];
  Bits fillers[max_operands]; // what the lanes that are not under test hold
  Expectation expected;
  int lane;
  Bits results[max_lanes];
};

struct Totals {
  unsigned cases;
  unsigned failures;
};

// Each block has a case in hand of its own.
static __shared__ Current current;
static __device__ Totals totals;

__device__ inline Value operand(int index) {
  return {current.operation.operands[index], current.operands[index]};
}

// A mistake in the test, not in the compiler. It fails the program all the same.
__device__ TIEBREAK_OUTLINE void report_error(const char *message) {
  put("# error ");
  end_line(message);
  ++totals.failures;
}

__device__ inline bool is_word_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

// The operation's name with T and R spelled out, and its lanes if there are several.
__device__ TIEBREAK_OUTLINE void put_operation() {
  const Traits &operation = current.operation;
  char before = ' ';
#pragma unroll 1
  for (const char *at = operation.name; *at != '\0'; before = *at++) {
    if ((*at == 'T' || *at == 'R') && !is_word_character(before) && !is_word_character(at[1]))
      put(*at == 'T' ? operation.placeholder : operation.result);
    else
      put(*at);
  }
  if (operation.lanes > 1) {
    put(".v");
    put_decimal(operation.lanes);
  }
}

__device__ TIEBREAK_OUTLINE void end_with_lane(int lane) {
  if (current.operation.lanes > 1) {
    put(" in lane ");
    put_decimal(lane);
  }
  end_line();
}

__device__ TIEBREAK_OUTLINE void put_operands(const Bits *operands) {
  put('(');
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i) {
    put(i > 0 ? ", " : "");
    put_operand({current.operation.operands[i], operands[i]});
  }
  put(')');
}

__device__ TIEBREAK_OUTLINE void end_mismatch(Bits got, const Answer &wanted, int lane) {
  put(" got ");
  put_value(current.operation.result, got, true);
  put(" want ");
  put(wanted, true);
  end_with_lane(lane);
  ++totals.failures;
}

// Says why a case is not evaluated, if it is not.
__device__ TIEBREAK_OUTLINE bool report_unevaluated(const char *waiver) {
  const char *feature = current.operation.missing_feature;
  if (feature == nullptr && waiver == nullptr)
    return false;
  put(feature != nullptr ? "# skip needs " : "# waived ");
  end_line(feature != nullptr ? feature : waiver);
  return true;
}

template <class Wanted> __device__ TIEBREAK_OUTLINE void expect(const Wanted &wanted) {
  current.expected = expectation(current.operation.result, wanted);
}

// False when the test wants a number that the result's format does not hold.
__device__ inline bool is_well_formed() {
  const Expectation &expected = current.expected;
  const Format result = current.operation.result;
  return expected.shown.kind != Answer::waived && expected.shown.first.format == result &&
         expected.shown.second.format == result && expected.held.first.format == result &&
         expected.held.second.format == result;
}

// A bit for each operand that the mode may flush, unless the case says what that does.
__device__ inline unsigned flushable_operands() {
  unsigned found = 0;
  if (mode::ftz && !current.operation.keeps_subnormals && !current.expected.overridden) {
#pragma unroll 1
    for (int i = 0; i < current.operation.arity; ++i)
      found |= mode_flushes(operand(i).format) && is_subnormal(operand(i)) ? 1U << i : 0;
  }
  return found;
}

__device__ inline bool involves(Format format) {
  bool found = current.operation.result == format;
  for (const Format each : current.operation.operands)
    found = found || each == format;
  return found;
}

// Applies the mode to the held answer, and gives the reason when the mode promises nothing.
__device__ TIEBREAK_OUTLINE const char *apply_mode() {
  const Traits &operation = current.operation;
  Answer &held = current.expected.held;
  if (mode::ftz && held.kind == Answer::flushed && !involves(Format::f32))
    current.expected = {current.expected.shown, current.expected.shown, false};
  held.keeps_subnormals = operation.keeps_subnormals;
  if (!current.expected.overridden)
    held.ulps += operation.ulps;
  if (mode::finite_only) {
    bool ordinary = is_finite(held.first) && is_finite(held.second);
#pragma unroll 1
    for (int i = 0; i < operation.arity; ++i) {
      const Value x = operand(i);
      ordinary = ordinary && is_finite(x) && !(is_zero(x) && is_negative(x));
    }
    if (!ordinary)
      return "fast-math assumes no NaN, infinity or negative zero";
  }
  return held.kind == Answer::waived ? held.reason : operation.waiver;
}

__device__ TIEBREAK_OUTLINE void take_operation(const Traits &operation) {
  current.operation = operation;
  // Ordinary values, different for each operand, so that a result from the wrong lane shows.
#pragma unroll 1
  for (int i = 0; i < operation.arity; ++i) {
    const Format format = operation.operands[i];
    const Bits step = is_floating(format) ? quiet_bit(format) : 1;
    current.fillers[i] = (is_floating(format) ? model::one(format).bits : 2) + (i + 1) * step;
  }
}

template <class T> __device__ T opaque_operand(int index) {
  const volatile Current &hidden = current;
  LaneBits<T> bits;
  if constexpr (Type<T>::lanes == 1) {
    bits.lane[0] = hidden.operands[index];
  } else {
    const Bits value = hidden.operands[index];
    const Bits filler = hidden.fillers[index];
    const int under_test = hidden.lane;
    for (int lane = 0; lane < Type<T>::lanes; ++lane)
      bits.lane[lane] = lane == under_test ? value : filler;
  }
  return from_bits<T>(bits);
}

template <class Result, class Actual> __device__ LaneBits<Result> result_bits(Actual result) {
  static_assert(same_type<Actual, Result>, "the result has another type than the signature says");
  return to_bits(result);
}

// The opaque path: operands and lane come through volatile loads, so nothing can be folded.
template <class Result, class... Operands, class Body, int... index>
__device__ void evaluate_opaque(const Operation<Result(Operands...), Body> &op, Indices<index...>) {
  if constexpr (same_type<Body, Unbuilt>) {
    return;
  } else if constexpr (Type<Result>::lanes == 1) {
    const auto result = stored(op.body(opaque_operand<Operands>(index)...));
    current.results[0] = result_bits<Result>(result).lane[0];
  } else {
#pragma unroll 1
    for (int lane = 0; lane < Type<Result>::lanes; ++lane) {
      current.lane = lane;
      const auto result = result_bits<Result>(op.body(opaque_operand<Operands>(index)...));
      Bits chosen = result.lane[0];
      for (int other = 1; other < Type<Result>::lanes; ++other)
        chosen = other == lane ? result.lane[other] : chosen;
      current.results[lane] = chosen;
    }
  }
}

} // namespace tiebreak::detail
