// The numbers of PTX.
#pragma once

#include "ptx/lexer.h"
#include "ptx/types.h"

namespace ptxrun {

/// Reads a number with its optional minus sign, as a value of the given type.
Bits take_literal(Lexer &lexer, const Type &type);

/// Reads the "+4" or "+-4" that may follow a name.
Bits take_offset(Lexer &lexer);

} // namespace ptxrun
