// The host's std::numeric_limits, copied over at run time, are the values that
// numeric_limits_constexpr.cu requires of the device, so the two are equal.
//
// A CUDA compiler reads each file twice, and its two passes can disagree on a predefined macro.

#define TIEBREAK_OWN_MAIN
#include <tiebreak/test.h>

#include <limits>

using namespace tiebreak;

template <class T> struct HostLimits {
  T epsilon, max, min, lowest, denorm_min, infinity, quiet_NaN;
};

template <class T> __device__ HostLimits<T> host_limits;

template <class T> void copy_host_limits() {
  using Limits = std::numeric_limits<T>;
  constexpr HostLimits<T> limits = {Limits::epsilon(),  Limits::max(),        Limits::min(),
                                    Limits::lowest(),   Limits::denorm_min(), Limits::infinity(),
                                    Limits::quiet_NaN()};
  require_success(cudaMemcpyToSymbol(host_limits<T>, &limits, sizeof limits), "copying the limits");
}

template <class T> __device__ void members(double epsilon) {
  check(EXPR(T(), host_limits<T>.epsilon).as_constant()) == epsilon;
  check(EXPR(T(), host_limits<T>.max).as_constant()) == largest;
  check(EXPR(T(), host_limits<T>.min).as_constant()) == min_normal;
  check(EXPR(T(), host_limits<T>.lowest).as_constant()) == lowest;
  check(EXPR(T(), host_limits<T>.denorm_min).as_constant()) == tiniest;
  check(EXPR(T(), host_limits<T>.infinity).as_constant()) == inf;
  check(EXPR(T(), host_limits<T>.quiet_NaN).as_constant()) == nan_like(qnan);
}

__device__ void tiebreak::cases() {
  members<float>(0x1p-23);
  members<double>(0x1p-52);
}

int main() {
  copy_host_limits<float>();
  copy_host_limits<double>();
  return tiebreak::run();
}
