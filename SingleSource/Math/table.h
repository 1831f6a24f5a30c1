// Tables of cases that hold for a float function and its double twin alike. Rows are data and
// functions are pointers, so that a hundred large functions cost little more than their own code.
#pragma once

#include <tiebreak/test.h>

// TABLE(UNARY, sinf, sin, rows...) checks both functions on the opaque path.
#define TABLE(SHAPE, for_float, for_double, ...)                                                   \
  NAMED_TABLE(false, #for_float, SHAPE(float, for_float), #for_double, SHAPE(double, for_double),  \
              __VA_ARGS__)

// The same where the Programming Guide lets fast-math replace the float function by an intrinsic.
#define SWAPPED_TABLE(SHAPE, for_float, for_double, ...)                                           \
  NAMED_TABLE(mode::fast_math, #for_float, SHAPE(float, for_float), #for_double,                   \
              SHAPE(double, for_double), __VA_ARGS__)

// For one type alone.
#define TABLE_OF(T, swapped, SHAPE, function, ...)                                                 \
  do {                                                                                             \
    static constexpr Row rows[] = {__VA_ARGS__};                                                   \
    check_rows(#function, +SHAPE(T, function), rows, sizeof rows / sizeof(Row), swapped);          \
  } while (false)

#define NAMED_TABLE(swapped, float_name, on_floats, double_name, on_doubles, ...)                  \
  do {                                                                                             \
    static constexpr Row rows[] = {__VA_ARGS__};                                                   \
    check_rows(float_name, +on_floats, rows, sizeof rows / sizeof(Row), swapped);                  \
    check_rows(double_name, +on_doubles, rows, sizeof rows / sizeof(Row), false);                  \
  } while (false)

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define UNARY(T, ...) ([](T a) { return __VA_ARGS__(a); })
#define BINARY(T, ...) ([](T a, T b) { return __VA_ARGS__(a, b); })
#define TERNARY(T, ...) ([](T a, T b, T c) { return __VA_ARGS__(a, b, c); })
#define QUATERNARY(T, ...) ([](T a, T b, T c, T d) { return __VA_ARGS__(a, b, c, d); })
#define OF_ORDER(T, ...) ([](int order, T a) { return __VA_ARGS__(order, a); })
// NOLINTEND(bugprone-macro-parentheses)

namespace tiebreak {

struct Entry {
  Named name{};
  double number{};

  constexpr Entry() = default;
  __device__ constexpr Entry(Named special) : name(special) {}
  __device__ constexpr Entry(double finite) : number(finite) {}
};

// Unlike other numbers in a case, an entry is rounded, so that a row can say pi.
__device__ TIEBREAK_OUTLINE Value nearest(Format format, const Entry &entry) {
  return entry.name != Named{} ? spell(format, entry.name)
                               : model::convert(spell(Format::f64, entry.number), format);
}

// The operands, the result, and by how many ulps that may be off.
struct Row {
  Entry entries[max_operands + 2];

  template <class... Numbers>
  __device__ constexpr Row(Numbers... numbers) : entries{Entry(numbers)...} {}
};

template <class Result, class... Operands, int... index>
__device__ void check_row(const Operation<Result(Operands...), Result (*)(Operands...)> &op,
                          const Row &row, Indices<index...>) {
  const Entry *wanted = &row.entries[sizeof...(Operands)];
  const auto ulps = static_cast<unsigned>(nearest(Format::u32, wanted[1]).bits);
  check_opaque(op, nearest(format_of<Operands>, row.entries[index])...) ==
      within(ulps, nearest(format_of<Result>, wanted[0]));
}

// A function of one operand also gets the row {qnan, qnan}.
template <class Result, class... Operands>
__device__ TIEBREAK_OUTLINE void check_rows(const char *name, Result (*function)(Operands...),
                                            const Row *rows, int count, bool swapped) {
  const auto op =
      operation<Result(Operands...)>(name, function)
          .waived_if(swapped, "fast-math may swap in an intrinsic, with other special cases");
#pragma unroll 1
  for (int i = 0; i < count; ++i)
    check_row(op, rows[i], IndicesOf<Operands...>{});
  if constexpr (sizeof...(Operands) == 1)
    check_opaque(op, qnan) == qnan;
}

} // namespace tiebreak
