// A function after decoding: every name has become a pointer, and every opcode a handler.
#pragma once

#include "instructions/form.h"
#include "ptx/syntax.h"
#include "stop.h"

#include <memory>

namespace ptxrun {

/// A multiplication that ptxas may fuse into an addition that uses it.
struct Product {
  const Type *type;
  Bits a, b, result;
};

/// Holds a value zero-extended from the register's width. Constants live in registers too.
struct Register {
  Bits bits = 0;
  /// Where the value came from, as long as the product's result still equals it.
  Product *product = nullptr;
};

/// A variable's place in a function's stack frame.
struct Slot {
  Bits offset;
  Bits size;
};

struct Instruction;

/// The operands that few instructions have.
struct Details {
  std::vector<const Instruction *> targets; // of an indexed branch
  std::vector<Slot> arguments, results;     // of a call
  std::unique_ptr<Stop> problem;            // why the instruction cannot be executed
  Handler unconfirmed = nullptr;            // what an unconfirmed form does, once it is reported
};

struct Instruction {
  Handler handler = nullptr;
  const Register *guard = nullptr;
  bool guard_negated = false;
  bool source_negated = false; // the "!" of a predicate operand
  std::uint8_t parts = 1;      // how many registers its vector operand has
  const Form *form = nullptr;
  Bits result_mask = 0;
  Register *results[8] = {};
  const Register *sources[8] = {};
  const Register *base = nullptr; // of the address, with the offset
  Bits offset = 0;
  const Instruction *target = nullptr;
  std::unique_ptr<Details> details;
};

class Module;

/// Each function has one set of registers, which only recursion and waiting need to save.
struct Routine {
  Module *module = nullptr;
  const Function *function = nullptr;
  std::vector<Instruction> code; // one for each statement and a return; empty until first called
  std::deque<Register> registers;
  /// Registers that hold the address of something in the frame, and its offset.
  std::vector<std::pair<Register *, Bits>> frame_addresses;
  /// Registers that a call might read before it writes them, and the poison that they start with.
  std::vector<std::pair<Register *, Bits>> unwritten;
  std::vector<Slot> parameters, results;
  Bits frame_size = 0;
  Bits frame_alignment = 16;
};

} // namespace ptxrun
