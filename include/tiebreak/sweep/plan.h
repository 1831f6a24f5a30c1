// All that the host and the device say to each other about sweeps.
#pragma once

#include "../base.h"

namespace tiebreak::sweep {

inline constexpr unsigned max_sweeps = 128; // in one program
inline constexpr unsigned max_id_length = 126;
inline constexpr unsigned ranges = 16; // each has a digest of its own
inline constexpr unsigned longest_run = 256;
inline constexpr unsigned block_size = 256;
inline constexpr unsigned mismatches_shown = 3;
inline constexpr unsigned audit_only_inputs = 2048;

// The device fills this in once.
struct Catalogue {
  unsigned size;
  struct {
    Bits inputs;
    char id[max_id_length + 2];
  } sweeps[max_sweeps];
};

// A sweep's inputs are numbered. Those in a window are cut into equal strata, and from each
// stratum one run of consecutive inputs is checked: all of it, unless the sweep is thinned.
// Every size is a power of two.
struct Plan {
  unsigned sweep;
  unsigned first; // of the window
  unsigned stratum;
  unsigned run_length;
  unsigned runs;
  unsigned threads;
};

struct Operands {
  Bits a, b, c;
};

// One input, looked at closely.
struct Point {
  Operands operands;
  Bits got;
  Bits wanted; // of an inexact function, the correctly rounded result
  double error;
  bool judged;
  bool wrong;
};

// After each sweep. The host prints these: a thread of the GPU takes 25 microseconds a line.
struct Points {
  unsigned sample_size;
  unsigned arity;
  bool have_errors;
  Point mismatches[mismatches_shown];
  Point worst;
  Point sample[audit_only_inputs];
};

struct Mailbox {
  Catalogue catalogue;
  Points points;
};

enum class Step { list, check, replay, report, finish };

struct Request {
  Step step;
  Plan plan; // for the steps of one sweep
  Mailbox *mailbox;
};

} // namespace tiebreak::sweep
