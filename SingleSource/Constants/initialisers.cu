// A __device__ or __constant__ variable with a constant initialiser starts with that value (C++17
// [basic.start.static]; CUDA Programming Guide, variable memory space specifiers). The compiler
// writes it into the module as data, by other code than it uses for an instruction's operand, and
// for a scalar by other code than for an aggregate.
//
// The variables are read as volatile bytes. The fp8 types have no constexpr constructor.

#include <tiebreak/clang_types.h>
#include <tiebreak/half.h>
#include <tiebreak/test.h>

#if TIEBREAK_HOST_LIBRARY
#include <limits>
#endif

using namespace tiebreak;
using bf16 = __nv_bfloat16;

#define ALWAYS 1

// Where it can be built, a name, the type, the initialiser, and the wanted value.
#define VARIABLES(ROW)                                                                             \
  ROW(ALWAYS, f_zero, float, -0.0f, -0.0)                                                          \
  ROW(ALWAYS, f_tiny, float, -0x1p-149f, -tiniest)                                                 \
  ROW(ALWAYS, f_narrowed, float, 0x1.0000010000001p0, above(1.0))                                  \
  ROW(ALWAYS, f_integer, float, float(0x1000001000000001), above(0x1p60))                          \
  ROW(ALWAYS, d_zero, double, -0.0, -0.0)                                                          \
  ROW(ALWAYS, d_tiny, double, 0x1p-1074, tiniest)                                                  \
  ROW(ALWAYS, d_widened, double, 0x1p-149f, 0x1p-149)                                              \
  ROW(ALWAYS, d_integer, double, double(0x8000000000000401), above(0x1p63))                        \
  ROW(ALWAYS, h_plain, __half, __half_raw{0x3e00}, 1.5)                                            \
  ROW(ALWAYS, h_tiny, __half, __half_raw{0x8001}, -tiniest)                                        \
  ROW(ALWAYS, b_plain, bf16, __nv_bfloat16_raw{0x3fc0}, 1.5)                                       \
  ROW(ALWAYS, b_tiny, bf16, __nv_bfloat16_raw{0x8001}, -tiniest)                                   \
  ROW(TIEBREAK_HOST_LIBRARY, f_inf, float, -std::numeric_limits<float>::infinity(), -inf)          \
  ROW(TIEBREAK_HOST_LIBRARY, f_qnan, float, std::numeric_limits<float>::quiet_NaN(),               \
      nan_like(qnan))                                                                              \
  ROW(TIEBREAK_HOST_LIBRARY, f_snan, float, std::numeric_limits<float>::signaling_NaN(),           \
      nan_like(snan))                                                                              \
  ROW(TIEBREAK_HOST_LIBRARY, d_inf, double, std::numeric_limits<double>::infinity(), inf)          \
  ROW(TIEBREAK_HOST_LIBRARY, d_snan, double, std::numeric_limits<double>::signaling_NaN(),         \
      nan_like(snan))                                                                              \
  ROW(TIEBREAK_CLANG, c_plain, Float16, 1.5, 1.5)                                                  \
  ROW(TIEBREAK_CLANG, c_tiny, Float16, -0x1p-24, -tiniest)                                         \
  ROW(TIEBREAK_CLANG, c_narrowed, Float16, 0x1.0020000000001p0, above(1.0))                        \
  ROW(TIEBREAK_CLANG, cb_plain, BFloat16, 1.5, 1.5)                                                \
  ROW(TIEBREAK_CLANG, cb_tiny, BFloat16, -0x1p-133, -tiniest)                                      \
  ROW(TIEBREAK_CLANG, cb_narrowed, BFloat16, 0x1.0100000000001p0, above(1.0))

// Padding comes before the array.
template <class T> struct Aggregate {
  char tag;
  T elements[2];
};

#define DEFINE_1(name, T, initialiser)                                                             \
  __device__ T name##_global = initialiser;                                                        \
  __constant__ T name##_constant = initialiser;                                                    \
  __device__ Aggregate<T> name##_aggregate = {1, {T(initialiser), T(initialiser)}};
#define DEFINE_0(name, T, initialiser)
#define DEFINE(feature, name, T, initialiser, wanted)                                              \
  TIEBREAK_PASTE(DEFINE_, feature)(name, T, initialiser)

VARIABLES(DEFINE) // NOLINT(bugprone-throwing-static-initialization): device code cannot throw.

template <class T> struct Load {
  const T *variable;

  __device__ T operator()() const {
    LaneBits<T> bits{};
    for (int i = 0; i < static_cast<int>(sizeof(T)); ++i)
      bits.lane[0] |= Bits{reinterpret_cast<const volatile unsigned char *>(variable)[i]} << 8 * i;
    return from_bits<T>(bits);
  }
};

template <class T, class Body, class Wanted>
__device__ TIEBREAK_OUTLINE void holds(const char *text, Body body, const char *missing_feature,
                                       Wanted wanted) {
  check(operation<T()>(text, body, missing_feature).as_constant()) == wanted;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define HOLDS_1(feature, T, text, variable, wanted)                                                \
  holds<T>(text, Load<T>{&variable}, nullptr, wanted);
// NOLINTEND(bugprone-macro-parentheses)
#define HOLDS_0(feature, T, text, variable, wanted) holds<T>(text, Unbuilt{}, feature, wanted);
#define CHECK_EACH(HOLDS, feature, name, T, text, wanted)                                          \
  HOLDS(feature, T, "[__device__ R x = " text "]", name##_global, wanted)                          \
  HOLDS(feature, T, "[__constant__ R x = " text "]", name##_constant, wanted)                      \
  HOLDS(feature, T, "[member R x = " text "]", name##_aggregate.elements[1], wanted)
#define CHECK_ROW(feature, name, T, initialiser, wanted)                                           \
  CHECK_EACH(TIEBREAK_PASTE(HOLDS_, feature), #feature, name, T, #initialiser, wanted)

__device__ void tiebreak::cases() { VARIABLES(CHECK_ROW) }
