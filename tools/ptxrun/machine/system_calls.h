// The functions that PTX declares and the driver supplies: vprintf, __assertfail, malloc and free.
#pragma once

#include "machine/machine.h"

namespace ptxrun {

void system_call(Machine &machine, std::string_view name, Byte *frame, const Details &call);

} // namespace ptxrun
