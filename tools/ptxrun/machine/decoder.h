// Turns a function's statements into instructions, once, when it is first called.
#pragma once

#include "machine/machine.h"

namespace ptxrun {

/// A statement that cannot be decoded becomes an instruction that stops the program if reached.
void decode(Routine &routine, const Machine &machine);

} // namespace ptxrun
