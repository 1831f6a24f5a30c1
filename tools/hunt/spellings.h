// Several names may stand for one operation, as fminf, __builtin_fmin and __hmin do.
#pragma once

#include <string>

namespace hunt {

bool spell_one_operation(const std::string &first, const std::string &second);

} // namespace hunt
