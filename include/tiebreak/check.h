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

// Only an optimising clang can tell.
#if TIEBREAK_CLANG && defined(__OPTIMIZE__)
#define TIEBREAK_IS_FOLDED(bits) (__builtin_constant_p(bits) != 0)
#else
#define TIEBREAK_IS_FOLDED(bits) true
#endif

namespace tiebreak {
namespace detail {

// `unfolded` is both, but with operands that the test let decay into variables on the way.
enum class Paths { none, opaque, both, unfolded };

struct Single {
  Paths due;
  Bits literal[max_lanes];
};

static __shared__ Single single;

__device__ TIEBREAK_OUTLINE void judge(Path path, const Bits *results) {
  const Answer &held = current.expected.held;
#pragma unroll 1
  for (int lane = 0; lane < current.operation.lanes; ++lane) {
    const Bits got = results[lane];
    const bool right = accepts(held, got, path);
    const bool already_said = lane > 0 && got == results[0];
    if (already_said || (right && !is_open(held)))
      continue;
    put(right ? "# open " : "# FAIL ");
    put(path == Path::literal ? "literal" : path == Path::opaque ? "opaque" : "constant");
    if (right) {
      put(' ');
      put_value(current.operation.result, got, true);
      lane == 0 ? end_line() : end_with_lane(lane);
    } else {
      end_mismatch(got, held, lane);
    }
  }
}

// Prints the case's line, and settles whether it is evaluated. `paths` is none when the test
// wrote an operand that its format does not hold.
__device__ TIEBREAK_OUTLINE void announce(Paths paths) {
  single.due = Paths::none;
  for (int lane = 0; lane < max_lanes; ++lane)
    single.literal[lane] = current.results[lane] = never_stored;
  ++totals.cases;
  put_operation();
  put_operands(current.operands);
  put(" = ");
  put(current.expected.shown, false);
  end_line();
  if (paths == Paths::none || !is_well_formed()) {
    report_error("an operand or wanted value is not exactly a value of its type");
    return;
  }
  const char *waiver = apply_mode();
  if (!report_unevaluated(flushable_operands() ? "flush-to-zero may flush an operand" : waiver))
    single.due = paths;
}

template <class Wanted, class... OperandBits>
__device__ TIEBREAK_OUTLINE void start_single(const Traits &operation, Paths paths, Wanted wanted,
                                              OperandBits... bits) {
  if (is_worker())
    return;
  [[maybe_unused]] Bits *next = current.operands;
  ((*next++ = bits), ...);
  take_operation(operation);
  expect(wanted);
  announce(paths);
}

__device__ TIEBREAK_OUTLINE void judge_single() {
  if (single.due == Paths::unfolded)
    end_line("# note the literal operands are not constants here");
  if (single.due >= Paths::both)
    judge(current.operation.constant ? Path::constant : Path::literal, single.literal);
  if (single.due != Paths::none && current.operation.arity > 0)
    judge(Path::opaque, current.results);
}

template <class Op> __device__ TIEBREAK_OUTLINE void finish_single(const Op &op) {
  if (single.due != Paths::none)
    evaluate_opaque(op, typename Op::OperandIndices{});
  judge_single();
}

template <class T> __device__ T in_every_lane(Bits pattern) {
  if constexpr (Type<T>::lanes == 1) {
    return from_bits<T>({{pattern}});
  } else {
    LaneBits<T> bits;
    for (Bits &lane : bits.lane)
      lane = pattern;
    return from_bits<T>(bits);
  }
}

template <class T, class Actual> __device__ void keep_result(Bits *kept, Actual result) {
  const LaneBits<T> bits = result_bits<T>(result);
  if constexpr (Type<T>::lanes == 1) {
    *kept = bits.lane[0];
  } else {
    for (const Bits lane : bits.lane)
      *kept++ = lane;
  }
}

// Takes no part in deduction, so a number becomes a Value where it is written, and `check` is
// compiled once for an operation, whatever the types of the numbers.
template <class T> struct Spelled {
  using Parameter = As<T>;
};

template <Paths paths, class Op, class Sequence = typename Op::OperandIndices> struct Check;

template <Paths paths, class Result, class... Operands, class Body, int... index>
struct [[nodiscard]] Check<paths, Operation<Result(Operands...), Body>, Indices<index...>> {
  using Op = Operation<Result(Operands...), Body>;
  static_assert(paths == Paths::both || sizeof...(Operands) > 0, "there is no operand to hide");

  const Op &op;
  Value operands[sizeof...(Operands) + 1];

  template <class Wanted> __device__ TIEBREAK_INLINE void start(Wanted wanted) const {
    const bool held = (true & ... & (operands[index].format != Format::none));
    // Not const: that would settle the question in the front end, before any inlining.
    bool unfolded = paths == Paths::both && !TIEBREAK_IS_FOLDED((0 + ... + operands[index].bits));
    start_single(op.traits,
                 !held      ? Paths::none
                 : unfolded ? Paths::unfolded
                            : paths,
                 wanted, operands[index].bits...);
  }

  template <class Wanted> __device__ TIEBREAK_INLINE void operator==(Wanted wanted) const {
    start(wanted);
    // Under clang's fast-math, merely to evaluate a waived case is undefined behaviour.
    if (mode::finite_only && single.due == Paths::none)
      return;
    if constexpr (paths == Paths::both && Op::built)
      keep_result<Result>(single.literal,
                          op.body(in_every_lane<Operands>(operands[index].bits)...));
    if constexpr (Op::built && sizeof...(Operands) > 0)
      finish_single(op);
    else if constexpr (Op::built)
      judge_single();
  }
};

} // namespace detail

// Runs the operation on literal operands, which the compiler may fold, and on opaque ones.
// With packed types it does so in each lane, while the others hold other values.
template <class Result, class... Operands, class Body>
__device__ auto check(const Operation<Result(Operands...), Body> &op,
                      typename detail::Spelled<Operands>::Parameter... operands) {
  return detail::Check<detail::Paths::both, Operation<Result(Operands...), Body>>{op,
                                                                                  {operands...}};
}

// The opaque path alone, for a function so large that inlining it many times slows the build.
template <class Result, class... Operands, class Body>
__device__ auto check_opaque(const Operation<Result(Operands...), Body> &op,
                             typename detail::Spelled<Operands>::Parameter... operands) {
  return detail::Check<detail::Paths::opaque, Operation<Result(Operands...), Body>>{op,
                                                                                    {operands...}};
}

template <class Body, class... Numbers>
__device__ auto operation_for(const char *name, Body body, Numbers... numbers) {
  return operation<decltype(body(numbers...))(Numbers...)>(name, body);
}

} // namespace tiebreak
