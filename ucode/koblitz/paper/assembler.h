// The assembler for the `paper` Koblitz unit's accumulator machine (pk_koblitz_mc).
// docs/microcode.md has its language.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ucode/common/source.h"

namespace ucode::koblitz {

// The numbers of these enumerations are those in pk_koblitz_mc.v.
enum class Op {
  nothing,
  load,
  add,
  multiply,
  store,
  jump,
  await,
  pop,
  to_normal,
  to_polynomial,
  give,
  core,
  respond,
};
enum class Source { named, zero, one, term_x = 4, term_y, term_flip };
enum class Condition { always, zero, nonzero, step, top, too_wide };

struct Instruction {
  Op op = Op::nothing;
  int mode = 0;  // a Source or a Condition
  int reg = 0;
  int argument = 0;       // a number of squarings, an address, a coordinate or a response
  std::string comment{};  // the statement, on its first instruction

  uint32_t word() const { return static_cast<int>(op) << 16 | mode << 13 | reg << 8 | argument; }
};

using Program = std::vector<Instruction>;

// For GF(2^m). Throws std::runtime_error, with the file and line, for a faulty source.
Program assemble(const SourceFile& source, int m);

// The longest paths through a program with one `await`, in cycles, waiting apart.
struct CycleBounds {
  int before = 0;    // from the request to the first `await`, or to a refusal
  int per_term = 0;  // from one `await` to the next, for a term
  int per_step = 0;  // the same for a step
  int after = 0;     // from the last `await` to the response
};

CycleBounds cycle_bounds(const Program& program, int m);

}  // namespace ucode::koblitz
