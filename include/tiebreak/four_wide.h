// Runs a scalar operation on four lanes at once, as a code generator's vector loop does.
#pragma once

#include "operation.h"

namespace tiebreak {

template <class T> struct alignas(4 * sizeof(T)) Four {
  T lane[4];
};

template <class T> struct Type<Four<T>> : Holds<format_of<T>, 4> {};

template <class Result, class Body> struct EachLane {
  Body body;

  template <class... Operands>
  __device__ TIEBREAK_INLINE Four<Result> operator()(Four<Operands>... operands) const {
    Four<Result> result;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const Result lane = body(operands.lane[i]...);
      // Two 16-bit lanes may share an instruction, which storing each by itself would prevent.
      result.lane[i] = sizeof lane > 2 ? stored(lane) : lane;
    }
    return result;
  }
};

template <class Result, class... Operands, class Body>
__device__ Operation<Four<Result>(Four<Operands>...), EachLane<Result, Body>>
four_wide(Operation<Result(Operands...), Body> op) {
  op.traits.lanes = 4;
  return {{op.body}, op.traits};
}

} // namespace tiebreak
