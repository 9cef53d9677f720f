// The statements that are no formulas, as instructions. docs/microcode.md has the language.
#pragma once

#include <map>

#include "ucode/montgomery/variables.h"

namespace ucode::montgomery {

// What a program has declared, beside its variables.
struct Names {
  std::map<std::string, int> slots, contexts, constants;
};

// What an operation that no program has comes to.
Control unsupported();

// Empty if the line is no such statement. The target of a jump or a call is the name as it stands.
std::optional<Control> translate_control(Line& line, const Variables& variables,
                                         const Names& names);

}  // namespace ucode::montgomery
