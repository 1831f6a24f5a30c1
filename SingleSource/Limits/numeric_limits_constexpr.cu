// numeric_limits gives IEEE 754's values in device code (C++17 [numeric.limits.members]): in a
// static_assert, in a constexpr variable and at run time.
//
// clang may call any constexpr function on the device. nvcc may with --expt-relaxed-constexpr,
// which CMakeLists.txt passes. NVRTC has no std, only cuda::std. The .compile.cu files beside this
// one pin each of these, and numeric_limits_host.cu compares with the host.

#include <tiebreak/test.h>

#include <cuda/std/limits>

#if TIEBREAK_STD
#include <limits>
#endif

// A known issue, which cuda_std_infinity.compile.cu watches.
#if defined(__CUDACC_RTC__) && __CUDACC_VER_MAJOR__ < 13
#define CONSTEXPR_INFINITY 0
#else
#define CONSTEXPR_INFINITY 1
#endif

using namespace tiebreak;

template <class Floats, class Doubles> __device__ void static_asserts() {
  static_assert(Floats::epsilon() == 0x1p-23F && Doubles::epsilon() == 0x1p-52);
  static_assert(Floats::max() == 0x1.fffffep127F && Doubles::max() == 0x1.fffffffffffffp1023);
  static_assert(Floats::min() == 0x1p-126F && Doubles::min() == 0x1p-1022);
  static_assert(Floats::lowest() == -Floats::max() && Doubles::lowest() == -Doubles::max());
  static_assert(Floats::denorm_min() == 0x1p-149F && Doubles::denorm_min() == 0x1p-1074);
#if CONSTEXPR_INFINITY
  static_assert(Floats::infinity() > Floats::max() && Doubles::infinity() > Doubles::max());
  static_assert(Floats::quiet_NaN() != Floats::quiet_NaN());
  static_assert(Doubles::quiet_NaN() != Doubles::quiet_NaN());
#endif
}

template <class T> __device__ void std_members(double epsilon) {
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::epsilon())) == epsilon;
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::max())) == largest;
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::min())) == min_normal;
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::lowest())) == lowest;
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::denorm_min())) == tiniest;
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::infinity())) == inf;
  check(CONSTANT_IF(TIEBREAK_STD, T, std::numeric_limits<T>::quiet_NaN())) == nan_like(qnan);

  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::epsilon())) == epsilon;
  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::max())) == largest;
  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::min()).keeping_subnormals()) ==
      min_normal;
  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::lowest())) == lowest;
  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::denorm_min()).keeping_subnormals()) ==
      tiniest;
  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::infinity())) == inf;
  check(EXPR_IF(TIEBREAK_STD, T(), std::numeric_limits<T>::quiet_NaN())) == nan_like(qnan);
}

template <class T> __device__ void cuda_std_members(double epsilon) {
  check(CONSTANT(T, cuda::std::numeric_limits<T>::epsilon())) == epsilon;
  check(CONSTANT(T, cuda::std::numeric_limits<T>::max())) == largest;
  check(CONSTANT(T, cuda::std::numeric_limits<T>::min())) == min_normal;
  check(CONSTANT(T, cuda::std::numeric_limits<T>::lowest())) == lowest;
  check(CONSTANT(T, cuda::std::numeric_limits<T>::denorm_min())) == tiniest;
  check(CONSTANT_IF(CONSTEXPR_INFINITY, T, cuda::std::numeric_limits<T>::infinity())) == inf;
  check(CONSTANT_IF(CONSTEXPR_INFINITY, T, cuda::std::numeric_limits<T>::quiet_NaN())) ==
      nan_like(qnan);

  check(EXPR(T(), cuda::std::numeric_limits<T>::epsilon())) == epsilon;
  check(EXPR(T(), cuda::std::numeric_limits<T>::max())) == largest;
  check(EXPR(T(), cuda::std::numeric_limits<T>::min()).keeping_subnormals()) == min_normal;
  check(EXPR(T(), cuda::std::numeric_limits<T>::lowest())) == lowest;
  check(EXPR(T(), cuda::std::numeric_limits<T>::denorm_min()).keeping_subnormals()) == tiniest;
  check(EXPR(T(), cuda::std::numeric_limits<T>::infinity())) == inf;
  check(EXPR(T(), cuda::std::numeric_limits<T>::quiet_NaN())) == nan_like(qnan);
}

__device__ void tiebreak::cases() {
#if TIEBREAK_STD
  static_asserts<std::numeric_limits<float>, std::numeric_limits<double>>();
#endif
  static_asserts<cuda::std::numeric_limits<float>, cuda::std::numeric_limits<double>>();
  std_members<float>(0x1p-23);
  std_members<double>(0x1p-52);
  cuda_std_members<float>(0x1p-23);
  cuda_std_members<double>(0x1p-52);
}
