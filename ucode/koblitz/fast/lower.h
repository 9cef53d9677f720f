// Formulas to the operations of the `fast` Koblitz unit. docs/microcode.md has the language.
#pragma once

#include <map>
#include <string>

#include "ucode/gf2m/program.h"
#include "ucode/koblitz/fast/timetable.h"

namespace ucode::koblitz {

struct Target {
  int m;
  int a;  // of the curve
};

// The routines by name, with their registers allocated. Any of them may follow any other without a
// gap. Throws std::runtime_error, with the file and line where there is one.
std::map<std::string, Timetable> lower(const gf2m::Program& program, const Target& target);

}  // namespace ucode::koblitz
