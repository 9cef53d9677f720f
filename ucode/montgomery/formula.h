// The translation of formulas into arithmetic instructions. docs/microcode.md has the language.
#pragma once

#include <vector>

#include "ucode/montgomery/variables.h"

namespace ucode::montgomery {

// Translates `test SUM` or `NAME = SUM [SUFFIX]`.
std::vector<Arithmetic> translate_formula(Line& line, Variables& variables);

// The same in a folded routine, where every formula is one sum modulo the prime.
std::vector<Arithmetic> translate_folded(Line& line, Variables& variables, Prime prime);

}  // namespace ucode::montgomery
