// The mathematical functions that accuracy sweeps measure, to about 100 bits.
#pragma once

#include "real.h"

#include <string>

namespace audit {

using RealFunction = void (*)(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b);

// The one that a device function approximates: exp for expf, __expf, hexp and h2exp.
RealFunction real_function(std::string name, Format format);

} // namespace audit
