// Hand-picked cases: check(round, -0.5) == -1.0;
#pragma once

#include "detail/current.h"

// CHECK(roundf, -0.5f) == -1.0f; takes the signature from the operands as they are written.
#define CHECK(function, ...)                                                                       \
  ::tiebreak::check(::tiebreak::operation_for(                                                     \
                        #function,                                                                 \
                        [](auto... operands)                                                       \
                            TIEBREAK_ALWAYS_INLINE { return function(operands...); },              \
                        __VA_ARGS__),                                                              \
                    __VA_ARGS__)

namespace tiebreak {
namespace detail {

struct Single {
  Bits results[max_lanes];
};

static __device__ Single single;

__device__ TIEBREAK_OUTLINE void judge(Path path) {
  const Answer &held = current.expected.held;
#pragma unroll 1
  for (int lane = 0; lane < current.operation.lanes; ++lane) {
    const Value got = {current.operation.result, single.results[lane]};
    const bool right = accepts(held, got, path);
    const bool already_said = lane > 0 && got.bits == single.results[0];
    if (already_said || (right && !is_open(held)))
      continue;
    put(right ? "# open " : "# FAIL ");
    put(path == Path::literal ? "literal" : path == Path::opaque ? "opaque" : "constant");
    if (right) {
      put(' ');
      put_with_bits(got);
      lane == 0 ? end_line() : end_with_lane(lane);
    } else {
      end_mismatch(got, held, lane);
    }
  }
}

// Prints the case's line. True if the case is to be evaluated.
__device__ TIEBREAK_OUTLINE bool announce(const Traits &operation, bool operands_held) {
  current.operation = operation;
  ++totals.cases;
  put_operation();
  put_operands(current.operands);
  put(" = ");
  put(current.expected.shown, false);
  end_line();
  if (!operands_held || !is_well_formed()) {
    report_error("an operand or wanted value is not exactly a value of its type");
    return false;
  }
  const char *waiver = apply_mode();
#pragma unroll 1
  for (int i = 0; mode::ftz && i < operation.arity; ++i) {
    if (may_flush_operand(i))
      waiver = "flush-to-zero may flush an operand";
  }
  choose_fillers();
  return !report_unevaluated(waiver);
}

template <class Wanted> __device__ TIEBREAK_OUTLINE void expect(Format format, Wanted wanted) {
  current.expected = expectation(format, wanted);
}

template <class> using BitsOf = Bits;

template <class Op> struct Steps;

// What a case does out of line. Whatever is inline is compiled once for every case.
template <class Result, class... Operands, class Body>
struct Steps<Operation<Result(Operands...), Body>> {
  using Op = Operation<Result(Operands...), Body>;

  __device__ TIEBREAK_OUTLINE static bool start(const Op &op, bool held, BitsOf<Operands>... bits) {
    [[maybe_unused]] Value *operand = current.operands;
    ((*operand++ = {format_of<Operands>, bits}), ...);
    return announce(op.traits, held);
  }

  __device__ TIEBREAK_OUTLINE static void finish(const Op &op, bool with_literal) {
    if (with_literal)
      judge(op.traits.constant ? Path::constant : Path::literal);
    if constexpr (sizeof...(Operands) > 0) {
#pragma unroll 1
      for (current.lane = 0; current.lane < Type<Result>::lanes; ++current.lane)
        single.results[current.lane] =
            evaluate_opaque<Result, Operands...>(op.body, IndicesOf<Operands...>{});
      judge(Path::opaque);
    }
  }

  __device__ TIEBREAK_OUTLINE static void run(const Op &op, bool with_literal, bool held,
                                              BitsOf<Operands>... bits) {
    if (start(op, held, bits...))
      finish(op, with_literal);
  }
};

template <class T> __device__ T in_every_lane(Bits pattern) {
  LaneBits<T> bits;
  for (Bits &lane : bits.lane)
    lane = pattern;
  return from_bits<T>(bits);
}

template <class T, class Actual> __device__ void keep_literal(Actual result) {
  const LaneBits<T> bits = result_bits<T>(result);
  for (int lane = 0; lane < Type<T>::lanes; ++lane)
    single.results[lane] = bits.lane[lane];
}

template <class T, class Number> __device__ Bits operand_bits(Number number) {
  return spell(format_of<T>, number).bits;
}

template <class T, class Number> __device__ bool holds(Number number) {
  return spell(format_of<T>, number).format != Format::none;
}

template <bool with_literal, class Op, class Sequence> struct Check;

template <bool with_literal, class Result, class... Operands, class Body, int... index>
struct [[nodiscard]] Check<with_literal, Operation<Result(Operands...), Body>, Indices<index...>> {
  static_assert(sizeof...(index) == sizeof...(Operands), "one number for each operand");
  static_assert(with_literal || sizeof...(Operands) > 0, "without operands nothing is opaque");
  using Op = Operation<Result(Operands...), Body>;

  const Op &op;
  bool held;
  Bits bits[sizeof...(Operands) + 1];

  template <class... Numbers>
  __device__ explicit Check(const Op &operation, Numbers... numbers)
      : op(operation), held((true & ... & holds<Operands>(numbers))),
        bits{operand_bits<Operands>(numbers)...} {}

  template <class Wanted> __device__ TIEBREAK_INLINE void operator==(Wanted wanted) const {
    expect(format_of<Result>, wanted);
    // Here a waived case is undefined behaviour, so ask first, at the price of one more call.
    if constexpr (mode::finite_only) {
      if (!Steps<Op>::start(op, held, bits[index]...))
        return;
    }
    if constexpr (with_literal && Op::built)
      keep_literal<Result>(op.body(in_every_lane<Operands>(bits[index])...));
    if constexpr (mode::finite_only)
      Steps<Op>::finish(op, with_literal);
    else
      Steps<Op>::run(op, with_literal, held, bits[index]...);
  }
};

} // namespace detail

// Runs the operation on literal operands, which the compiler may fold, and on opaque ones.
// With packed types it does so in each lane, while the others hold other values.
template <class Op, class... Numbers> __device__ auto check(const Op &op, Numbers... numbers) {
  return detail::Check<true, Op, detail::IndicesOf<Numbers...>>(op, numbers...);
}

// The opaque path alone, for a function so large that inlining it many times slows the build.
template <class Op, class... Numbers>
__device__ auto check_opaque(const Op &op, Numbers... numbers) {
  return detail::Check<false, Op, detail::IndicesOf<Numbers...>>(op, numbers...);
}

template <class Body, class... Numbers>
__device__ auto operation_for(const char *name, Body body, Numbers... numbers) {
  return operation<decltype(body(numbers...))(Numbers...)>(name, body);
}

} // namespace tiebreak
