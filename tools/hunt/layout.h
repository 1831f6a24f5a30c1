// The statements that run one program, and the places in memory from which they take its operands.
#pragma once

#include "program.h"

namespace hunt {

class Layout {
public:
  // In the code, `start` points to the first of the inputs plus the number of the row.
  Layout(std::vector<Bits> &all_inputs, std::string start, size_t row_count)
      : inputs(all_inputs), base(std::move(start)), rows(row_count) {}

  // Adds the points to the inputs, repeated until they fill the rows.
  std::vector<std::string> statements(const Program &program, const std::vector<Row> &points,
                                      const std::string &destination);

private:
  // Gives the address of the running thread's row.
  std::string placed(const std::function<std::vector<Bits>(size_t row)> &words_of);

  std::vector<Bits> &inputs;
  std::string base;
  size_t rows;
};

// The expression of a program on scalars, as C++.
std::string code_of(const Program &program);

} // namespace hunt
