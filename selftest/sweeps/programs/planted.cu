// Right operations, each with a fault on one input when PLANTED is 1. A thinned sweep visits the
// faults at powers of two; the others lie inside runs, where a shortcut or a guide sees them first.

#include <tiebreak/sweep.h>

using namespace tiebreak;
using namespace tiebreak::sweep;

#ifndef PLANTED
#define PLANTED 0
#endif

__device__ float moved(float result, float x, unsigned at, int ulps) {
  const bool hit = PLANTED && __float_as_uint(x) == at;
  return __uint_as_float(__float_as_uint(result) + (hit ? ulps : 0));
}

__device__ float round_even(float x) { return moved(rintf(x), x, 0x42000000, 1); }
__device__ float round_up(float x) { return moved(ceilf(x), x, 0x4a80007b, 2); }
__device__ float root(float x) { return moved(__fsqrt_rn(x), x, 0x40490fdb, -1); }
__device__ float negated(float x) { return moved(-x, x, 0x00000000, 1); }

// The audit knows a function by its name.
namespace faulty {

__device__ float sqrtf(float x) { return moved(__fsqrt_rn(x), x, 0x41000000, 3); }
// Within its bound all the same.
__device__ float rsqrtf(float x) {
  return moved(static_cast<float>(1 / __dsqrt_rn(x)), x, 0x3fc90fdb, 1);
}
__device__ double fdivide(double a, double b) { return a / b * (PLANTED ? 1 + 0x1p-49 : 1); }

} // namespace faulty

__device__ float leaves_early(float x) {
  if (PLANTED && __float_as_uint(x) == 0x43000000)
    asm volatile("exit;");
  return fabsf(x);
}

static __device__ const Bound bounds[] = {
    {"faulty::sqrtf", Format::f32, ulps(2), everywhere(), "none"},
    {"faulty::rsqrtf", Format::f32, ulps(2), everywhere(), "none"},
    {"faulty::fdivide", Format::f64, ulps(2), magnitudes("|y| near 1", 0.5, 2), "none"},
};

__device__ void tiebreak::sweeps() {
  exact(OP(float(float), round_even), Integral{Rounding::ties_to_even});
  exact(OP(float(float), round_up), Integral{Rounding::up});
  exact(OP(float(float), root), SquareRoot{Rounding::ties_to_even});
  exact(OP(float(float), negated), MODEL(model::negate(a)));
  exact(OP(float(float), leaves_early), MODEL(model::absolute(a)));
  accuracy(bounds, OP(float(float), faulty::sqrtf), REFERENCE(__dsqrt_rn(a)));
  accuracy(bounds, OP(float(float), faulty::rsqrtf), REFERENCE(1 / __dsqrt_rn(a)));
  accuracy(bounds, OP(double(double, double), faulty::fdivide));
}
