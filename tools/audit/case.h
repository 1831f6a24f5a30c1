// One line of a reference file: OPERATION(OPERANDS) = WANTED.
#pragma once

#include <string>
#include <vector>

namespace audit {

struct Case {
  explicit Case(const std::string &line);

  std::string id;
  std::string operation; // without .v2 or .v4, since every lane wants the same
  std::vector<std::string> operands;
  std::string wanted;
};

// Throws a Complaint unless the case wants just what the rules allow.
void audit_case(const Case &line);

// Prints each point of a grid as a case of its own, with what the rules allow there.
void print_points(const Case &line);

} // namespace audit
