// The right-hand side of a case. A bare number wants exactly that; the functions here say more.
#pragma once

#include "answer.h"
#include "spelling.h"

namespace tiebreak {

// `shown` is the default mode's answer, which every variant prints; `held` is this variant's.
struct Expectation {
  Answer shown;
  Answer held;
  bool overridden;
};

template <class Usual, class Instead> struct ButIf;

template <class First, class Second = First> struct Want {
  Answer::Kind kind;
  First first;
  Second second;
  unsigned ulps = 0;
  const char *reason = nullptr;

  // Holds the case to something else on a variant where `condition`, usually a mode, is true.
  template <class Instead>
  TIEBREAK_FUNCTION constexpr ButIf<Want, Instead> but_if(bool condition, Instead instead) const {
    return {*this, condition, instead};
  }
};

template <class Usual, class Instead> struct ButIf {
  Usual usual;
  bool condition;
  Instead instead;

  // The last condition that is true wins.
  template <class Next>
  TIEBREAK_FUNCTION constexpr ButIf<ButIf, Next> but_if(bool next_condition, Next next) const {
    return {*this, next_condition, next};
  }
};

template <class N> TIEBREAK_FUNCTION constexpr Want<N> exactly(N number) {
  return {Answer::exact, number, number};
}

// These very bits, even of a NaN, in every mode.
template <class N> TIEBREAK_FUNCTION constexpr Want<N> same_bits(N number) {
  return {Answer::same_bits, number, number};
}

// Any NaN that is quiet (qnan) or signalling (snan).
TIEBREAK_FUNCTION constexpr Want<Named> nan_like(Named kind) {
  return {Answer::nan_kind, kind, kind};
}

template <class N> TIEBREAK_FUNCTION constexpr Want<N> within(unsigned ulps, N number) {
  return {Answer::exact, number, number, ulps};
}

template <class A, class B> TIEBREAK_FUNCTION constexpr Want<A, B> either(A first, B second) {
  return {Answer::either, first, second};
}

// For fmin and fmax, which C lets choose between zeros of either sign.
TIEBREAK_FUNCTION constexpr Want<Value> or_either_zero(Value a, Value b, Value otherwise) {
  return is_zero(a) && is_zero(b) ? either(a, b) : exactly(otherwise);
}

// Any NaN, with its bits recorded for comparison.
TIEBREAK_FUNCTION constexpr Want<Named> recorded_nan() { return either(qnan, qnan); }

TIEBREAK_FUNCTION constexpr Want<int> anything() { return {Answer::anything, 0, 0}; }

// For but_if: the mode promises nothing here.
TIEBREAK_FUNCTION constexpr Want<int> waived(const char *reason) {
  return {Answer::waived, 0, 0, 0, reason};
}

// `usual`, which flush-to-zero turns into `flushed` where an operand or the result is a float.
template <class A, class B>
TIEBREAK_FUNCTION constexpr ButIf<Want<A>, Want<B, A>> flushing(A usual, B flushed) {
  return exactly(usual).but_if(mode::ftz, Want<B, A>{Answer::flushed, flushed, usual});
}

template <class Number>
TIEBREAK_HOST_DEVICE TIEBREAK_OUTLINE Value spell_wanted(Format format, Number number) {
  return spell(format, number);
}

// Shares the spelling of the number itself, which is most of the code.
template <class Number>
TIEBREAK_HOST_DEVICE TIEBREAK_OUTLINE Value spell_wanted(Format format,
                                                         Neighbour<Number> neighbour) {
  return detail::stepped(spell_wanted(format, neighbour.number), neighbour.step);
}

template <class First, class Second>
TIEBREAK_FUNCTION Expectation expectation(Format format, Want<First, Second> want) {
  Answer answer{};
  answer.kind = want.kind;
  answer.ulps = want.ulps;
  answer.first = spell_wanted(format, want.first);
  answer.second = spell_wanted(format, want.second);
  answer.reason = want.reason;
  return {answer, answer, false};
}

template <class Number> TIEBREAK_FUNCTION Expectation expectation(Format format, Number number) {
  return expectation(format, exactly(number));
}

// What the model leaves undefined is open.
TIEBREAK_FUNCTION Expectation expectation(Format format, Value value) {
  return value.format == Format::none ? expectation(format, anything())
                                      : expectation(format, exactly(value));
}

template <class Usual, class Instead>
TIEBREAK_FUNCTION Expectation expectation(Format format, ButIf<Usual, Instead> want) {
  const Expectation usual = expectation(format, want.usual);
  if (!want.condition)
    return usual;
  return {usual.shown, expectation(format, want.instead).held, true};
}

} // namespace tiebreak
