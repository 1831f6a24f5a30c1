// Recognises faults that need no further report: known issues, and what this hunt has found.
//
// A form says what a compiler makes of a pattern. It explains a wrong result only if the program,
// with that done to it, gives this very result. So another fault in the same program still shows,
// unless the form cannot say what it gives. The result then counts as not judged.
#pragma once

#include "oracle.h"

namespace hunt {

struct Form {
  std::string name;                     // of the known issue or the group
  Expression pattern;                   // a to d match any part
  bool is_rejected = false;             // the pattern does not compile
  std::vector<Format> formats = {};     // that a may have; any if there are none
  std::optional<Expression> when = {};  // a condition on a to d; always if there is none
  std::optional<Expression> gives = {}; // the wrong result; anything if there is none
  bool takes_any_constant = false;      // for each constant of the pattern
  bool is_of_ptxas = false;             // so it explains nothing that is wrong in the PTX
  int least_length = 0;                 // of a program's vectors
  std::string constants = {};           // those of a to d that match only a constant expression
  bool spreads = false;             // to each floating operation around a match, which is then x
  bool any_spelling = false;        // of each operation in the pattern
  std::vector<Row> right_rows = {}; // values of a to d at which the pattern is right
};

// Of a case that has been reduced.
Form form_of(const std::string &name, const Program &program, bool is_rejected,
             bool takes_any_constant, std::vector<Row> right_rows);

class Forms {
public:
  void add(Form form) { all.push_back(std::move(form)); }

  // Null if there is none.
  const Form *rejecting(const Program &program) const;
  const Form *explaining(const Case &one, Bits got, Mode mode, bool may_be_ptxas) const;

private:
  std::vector<Form> all;
};

} // namespace hunt
