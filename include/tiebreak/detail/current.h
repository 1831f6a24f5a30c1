// The case in hand, and what single cases and grids do with it alike. It lives in global memory,
// so that a case costs a few stores and calls, and no stack.
#pragma once

#include "../operation.h"
#include "../want.h"
#include "line.h"

namespace tiebreak::detail {

struct Current {
  Traits operation;
  Value operands[max_operands];
  Bits fillers[max_operands]; // what the lanes that are not under test hold
  Expectation expected;
  int lane;
};

struct Totals {
  unsigned cases;
  unsigned failures;
};

static __device__ Current current;
static __device__ Totals totals;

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
      put(name_of(*at == 'T' ? operation.placeholder : operation.result));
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

__device__ TIEBREAK_OUTLINE void put_operands(const Value *operands) {
  put('(');
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i) {
    put(i > 0 ? ", " : "");
    put_operand(operands[i]);
  }
  put(')');
}

__device__ TIEBREAK_OUTLINE void end_mismatch(Value got, const Answer &wanted, int lane) {
  put(" got ");
  put_with_bits(got);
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

// False when the test wrote a number that its format does not hold.
__device__ TIEBREAK_OUTLINE bool is_well_formed() {
  const Expectation &expected = current.expected;
  const Format result = current.operation.result;
  return expected.shown.kind != Answer::waived && expected.shown.first.format == result &&
         expected.shown.second.format == result && expected.held.first.format == result &&
         expected.held.second.format == result;
}

__device__ inline bool may_flush_operand(int index) {
  const Value operand = current.operands[index];
  return mode_flushes(operand.format) && is_subnormal(operand) &&
         !current.operation.keeps_subnormals && !current.expected.overridden;
}

__device__ inline bool involves(Format format) {
  bool found = current.operation.result == format;
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i)
    found = found || current.operands[i].format == format;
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
      const Value operand = current.operands[i];
      ordinary = ordinary && is_finite(operand) && !(is_zero(operand) && is_negative(operand));
    }
    if (!ordinary)
      return "fast-math assumes no NaN, infinity or negative zero";
  }
  return held.kind == Answer::waived ? held.reason : operation.waiver;
}

// Ordinary values, different for each operand, so that a result from the wrong lane shows.
__device__ TIEBREAK_OUTLINE void choose_fillers() {
#pragma unroll 1
  for (int i = 0; i < current.operation.arity; ++i) {
    const Format format = current.operands[i].format;
    const Bits step = is_floating(format) ? quiet_bit(format) : 1;
    current.fillers[i] = (is_floating(format) ? model::one(format).bits : 2) + (i + 1) * step;
  }
}

template <class T> __device__ T opaque_operand(int index) {
  const volatile Current &hidden = current;
  LaneBits<T> bits;
  for (int lane = 0; lane < Type<T>::lanes; ++lane) {
    const bool under_test = Type<T>::lanes == 1 || lane == hidden.lane;
    bits.lane[lane] = under_test ? hidden.operands[index].bits : hidden.fillers[index];
  }
  return from_bits<T>(bits);
}

template <class Result, class Actual> __device__ LaneBits<Result> result_bits(Actual result) {
  static_assert(same_type<Actual, Result>, "the result has another type than the signature says");
  return to_bits(result);
}

template <int... index> struct Indices {};
template <int count, int... index> struct CountUp : CountUp<count - 1, count - 1, index...> {};
template <int... index> struct CountUp<0, index...> {
  using Sequence = Indices<index...>;
};
template <class... Items> using IndicesOf = typename CountUp<sizeof...(Items)>::Sequence;

// The opaque path: operands and lane come through volatile loads, so nothing can be folded.
template <class Result, class... Operands, class Body, int... index>
__device__ TIEBREAK_OUTLINE Bits evaluate_opaque(Body body, Indices<index...>) {
  if constexpr (same_type<Body, Unbuilt>) {
    return 0;
  } else {
    const LaneBits<Result> result = result_bits<Result>(body(opaque_operand<Operands>(index)...));
    Bits chosen = result.lane[0];
    for (int lane = 1; lane < Type<Result>::lanes; ++lane)
      chosen = lane == current.lane ? result.lane[lane] : chosen;
    return chosen;
  }
}

} // namespace tiebreak::detail
