// A form is an opcode with all its modifiers, such as "add.rz.ftz.f32". The executor accepts
// exactly the forms that the rows of its instruction table spell out.
#pragma once

#include "ptx/types.h"

#include <string>
#include <vector>

namespace ptxrun {

struct Step;
using Handler = void (*)(Step &);

/// Unconfirmed forms are those that sm_90 lacks, so that the calibration cannot run them.
enum class Evidence { Calibrated, Unconfirmed };

struct Row {
  /// Patterns separated by spaces, with the shell's braces: "neg{,.ftz}.f32" is two forms.
  /// A name in angle brackets stands for one of the common lists in form.cpp.
  const char *forms;
  /// One letter for each operand, with "=" after the result.
  ///   T  the form's last type     D  its first type       W  twice as wide as T
  ///   t  T in a register that may be wider                d  likewise D
  ///   u  a u32                    i  a u32 literal        p  a predicate
  ///   P  a predicate, or "p|q"    n  a predicate, or "!p"
  ///   R  a b32, or "r|p"
  ///   V  t, or a vector of them under .v2 to .v8          H  a vector of the parts of one T
  ///   M  an address               L  a label              B  a table of labels
  ///   A  an address as a value    C  all the operands of a call
  const char *operands;
  Handler handler;
  Evidence evidence = Evidence::Calibrated;
};

using Rows = std::vector<Row>;

Rows integer_rows();
Rows bit_rows();
Rows comparison_rows();
Rows arithmetic_rows();
Rows conversion_rows();
Rows approximate_rows();
Rows memory_rows();
Rows control_rows();
Rows collective_rows();

enum class Rounding { NearestEven, NearestAway, TowardZero, Down, Up };

/// A comparison is the set of relations for which it holds.
enum Relation : unsigned { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

enum class Logic { None, And, Or, Xor };

struct Form {
  std::string name;              // as the table spells it
  std::vector<const Row *> rows; // They differ in their operands.
  const Type *first_type = nullptr;
  const Type *type = nullptr; // the last one
  Space space = Space::Generic;
  int vector = 1;
  Rounding rounding = Rounding::NearestEven;
  bool names_rounding = false;
  bool to_integral = false; // .rni and its like
  bool ftz = false, sat = false, relu = false, satfinite = false;
  bool keeps_nan = false, xorsign = false, absolute = false, sets_carry = false;
  unsigned comparison = 0;
  Logic logic = Logic::None;

  /// The type that a letter of Row::operands stands for; null if it stands for no single value.
  const Type *operand_type(char letter) const;
};

/// Null if the table lacks it. As in ptxas, the order of the modifiers does not matter.
const Form *find_form(std::string_view opcode);

/// A line for each form, with its operands: "mul.wide.s32 s64 = s32 s32".
/// That of an unconfirmed one ends in " (unconfirmed)".
std::string list_forms();

} // namespace ptxrun
