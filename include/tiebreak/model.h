// Binary floating point in integer arithmetic alone, so that no floating-point instruction is its
// own judge. It runs on the device and on the host, where tools/audit holds it to MPFR.
#pragma once

#include "model/arithmetic.h"
#include "model/functions.h"
#include "model/order.h"
#include "model/rounding.h"
