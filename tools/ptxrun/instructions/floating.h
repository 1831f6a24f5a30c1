// What the floating-point instructions share: lanes, and the modifiers of inputs and results.
#pragma once

#include "instructions/real.h"
#include "machine/machine.h"

namespace ptxrun {

/// One lane of an instruction's inputs, after .ftz.
struct Lane {
  const Form &form;
  const Format &format;
  Bits a, b, c;

  Real real(Bits bits) const { return {format, bits}; }
  /// Of two NaNs, most instructions pass on the second. Those that pass on the first use this.
  Lane swapped() const { return {form, format, b, a, c}; }
};

inline Lane lane_of(const Form &form, int index, Bits a, Bits b = 0, Bits c = 0) {
  const Format &format = *form.type->format;
  auto input = [&](Bits all) {
    const Bits bits = form.type->lane(all, index);
    return form.ftz ? format.flush(bits) : bits;
  };
  return {form, format, input(a), input(b), input(c)};
}

template <class Operation>
Bits map_lanes(const Form &form, Operation operation, Bits a, Bits b = 0, Bits c = 0) {
  Bits result = 0;
  for (int index = 0; index < form.type->lanes; ++index)
    result |= operation(lane_of(form, index, a, b, c)) << (index * form.type->lane_width());
  return result;
}

/// Executes an instruction that treats each lane alike.
template <class Operation> void each_lane(Step &step, Operation operation) {
  auto source = [&](int index) {
    return step.instruction->sources[index] ? step.source(index) : 0;
  };
  step.set(map_lanes(step.form(), operation, source(0), source(1), source(2)));
}

/// Applies .sat, .relu and .satfinite to a rounded result.
inline Bits clamp_result(const Form &form, const Format &format, Bits x) {
  if (format.is_nan(x))
    return form.sat ? 0 : x;
  if ((form.sat || form.relu) && format.is_negative(x))
    return 0;
  if (form.satfinite && format.is_infinite(x))
    return x - 1;
  return form.sat ? std::min(x, format.one()) : x;
}

inline Bits round_result(const Real &x, const Format &format, Rounding rounding, bool flush) {
  const Bits bits = x.round(format, rounding);
  return flush && x.is_tiny(format, rounding) ? bits & format.sign() : bits;
}

/// The NaN that an operation on this lane gives. Only f64 keeps the payload of an input.
inline Bits nan_result(const Lane &x) {
  if (&x.format != &binary64)
    return x.format.canonical_nan();
  const Bits quiet = binary64.smallest_normal() >> 1;
  for (const Bits input : {x.b, x.c, x.a})
    if (binary64.is_nan(input))
      return input | quiet;
  return binary64.sign() | binary64.infinity() | quiet;
}

/// The correctly rounded result of an MPFR function, with all the form's modifiers.
template <class Operation, class... Inputs>
Bits rounded(const Lane &x, Operation operation, Inputs... inputs) {
  Real result;
  result.compute(x.form.rounding, operation, x.real(inputs)...);
  const Bits bits = round_result(result, x.format, x.form.rounding, x.form.ftz);
  return clamp_result(x.form, x.format, x.format.is_nan(bits) ? nan_result(x) : bits);
}

} // namespace ptxrun
