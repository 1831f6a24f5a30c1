// Back ends merge neighbouring instructions into one, or into none. What is left must still round,
// flush and convert as both did. The rules are those of C17 Annex F and of the PTX ISA.

#include <tiebreak/half.h>
#include <tiebreak/test.h>

using namespace tiebreak;

// Only ptxas can tell that the result is the operand.
__device__ float copy_of(float x) {
  asm("mov.f32 %0, %0;" : "+f"(x));
  return x;
}

// With flush-to-zero, the least of two equal values is a conversion from float to float.
__device__ unsigned whole_part_of_least(float x) {
  const float size = fabsf(x);
  return static_cast<unsigned>(fminf(size, copy_of(size)));
}

struct Operands {
  bool skips;
  float x, one;
  __half left, right, quotient;
  unsigned short converted;
};

// ptxas treats a value apart if it can prove that all threads have the same, as it can of the
// harness's operands.
static __device__ Operands for_each_thread[2];

// The branch becomes a predicate, and that is merged into the comparison in modff.
__device__ TIEBREAK_OUTLINE float guarded_fraction(const Operands &given) {
  float whole = 0;
  return given.skips ? given.one : modff(given.x, &whole);
}

__device__ float fraction_unless(bool skips, float x) {
  return guarded_fraction(for_each_thread[threadIdx.x % 2] = {skips, x, 1});
}

// The integer 1 is the least half, which truncates to 0. The division brings a branch, without
// which ptxas leaves the rest alone.
__device__ TIEBREAK_OUTLINE void convert_and_divide(Operands &given) {
  const auto truth = static_cast<short>(given.left < given.right);
  given.converted = static_cast<unsigned short>(__short_as_half(truth));
  given.quotient = given.quotient / given.right;
}

__device__ unsigned short truth_as_half_bits(__half left, __half right) {
  Operands &given = for_each_thread[threadIdx.x % 2];
  given.left = given.quotient = left;
  given.right = right;
  convert_and_divide(given);
  return given.converted;
}

template <class T, class Low> struct Sum {
  T left, right;
  Low low_bits;
};

template <class T, class Low> static __device__ Sum<T, Low> sum_for_each_thread[2];

__device__ auto integer_of(__half x) { return __half_as_ushort(x); }
__device__ auto integer_of(float x) { return __float_as_uint(x); }
__device__ auto integer_of(double x) { return __double_as_longlong(x); }

// The narrowing is merged into the store, which takes the low bits of a wider register.
template <class T, class Low> __device__ TIEBREAK_OUTLINE void store_low_bits(Sum<T, Low> &sum) {
  sum.low_bits = static_cast<Low>(integer_of(sum.left + sum.right));
}

template <class Low, class T> __device__ Low low_bits_of_sum(T left, T right) {
  Sum<T, Low> &sum = sum_for_each_thread<T, Low>[threadIdx.x % 2];
  sum.left = left;
  sum.right = right;
  store_low_bits(sum);
  return sum.low_bits;
}

__device__ auto low_byte_of_sum(__half a, __half b) { return low_bits_of_sum<unsigned char>(a, b); }
__device__ auto low_half_of_sum(float a, float b) { return low_bits_of_sum<unsigned short>(a, b); }
__device__ auto low_word_of_sum(double a, double b) { return low_bits_of_sum<unsigned>(a, b); }

// 2x - x is x only for a finite x that is not -0, whether or not the two are fused.
template <class T> __device__ void twice_minus_once() {
  const auto op = EXPR(T(T), a * T(2.0f) - a);
  check_opaque(op, 3) == 3;
  check_opaque(op, -0.0) == 0.0;
  check_opaque(op, inf) == qnan;
}

// round is expanded to a sum with 0.5, which the product must not be fused with. Each product is a
// quarter above an integer, and goes to that integer whether or not it is rounded first.
__device__ void rounded_products() {
  constexpr double to_float_edge = 3355445;           // (2^22 + 2.25) / 1.25
  constexpr double to_double_edge = 1801439850948205; // (2^51 + 8.25) / 1.25
  check_opaque(EXPR(float(float, float), roundf(a * b)), 1.25, to_float_edge) == 0x1p22 + 2;
  check_opaque(EXPR(double(double, double), round(a * b)), 1.25, to_double_edge) == 0x1p51 + 8;
  check_opaque(EXPR_IF(TIEBREAK_CLANG, float(float, float), __builtin_roundf(a * b)), 1.25,
               to_float_edge) == 0x1p22 + 2;
  check_opaque(EXPR_IF(TIEBREAK_CLANG, double(double, double), __builtin_round(a * b)), 1.25,
               to_double_edge) == 0x1p51 + 8;
  check_opaque(EXPR_IF(TIEBREAK_CLANG_23, long(float, float), __builtin_lroundf(a * b)), 1.25,
               to_float_edge) == 4194306;
}

__device__ void tiebreak::cases() {
  check_opaque(OP(unsigned(float), whole_part_of_least), -2.25) == 2;
  check_opaque(OP(unsigned(float), whole_part_of_least), -2.75) == 2;

  check_opaque(OP(float(bool, float), fraction_unless), false, -2.5) == -0.5;
  check_opaque(OP(float(bool, float), fraction_unless), false, -tiniest) ==
      flushing(-tiniest, -0.0);

  check_opaque(OP(unsigned short(__half, __half), truth_as_half_bits), 2, 1) == 0;
  check_opaque(OP(unsigned short(__half, __half), truth_as_half_bits), 1, 2) == 0;

  check_opaque(OP(unsigned char(__half, __half), low_byte_of_sum), 1, 0x1.4p-8) == 5;
  // A common way to round to an integer: the addend leaves it in the low bits.
  check_opaque(OP(unsigned short(float, float), low_half_of_sum), 6.75, 0x1.8p23) == 7;
  check_opaque(OP(unsigned(double, double), low_word_of_sum), 6.75, 0x1.8p52) == 7;

  // With flush-to-zero the constant equals zero, but the product need not be a number.
  check_opaque(EXPR(bool(float), a * 0.0f == 0x1p-149f), inf) == false;

  twice_minus_once<float>();
  twice_minus_once<__half>();
  twice_minus_once<__nv_bfloat16>();
  rounded_products();
}
