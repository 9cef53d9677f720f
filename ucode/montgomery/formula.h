// Variables, and the translation of formulas into arithmetic instructions.
#pragma once

#include <map>
#include <vector>

#include "ucode/common/source.h"
#include "ucode/montgomery/instruction.h"

namespace ucode::montgomery {

struct Variable {
  Place place;
  bool wide = false;
};

// A declared name is global. Any other is a temporary, which lives until its block ends.
class Variables {
 public:
  // Takes the next free units: 1 for a curve's number, 4 for a long one, 8 for a double-length one.
  void declare(Line& line, int units);
  void declare_at(Line& line, int unit, bool wide = false);
  int first_free_unit() const { return free_unit_; }

  // NAME, or a half of a double-length one: NAME.lo, NAME.hi.
  Variable read(const Token& name, const Line& line) const;
  Variable write(const Token& name, bool wide, const Line& line);
  Place new_temporary() { return {.temporary = true, .id = temporary_count_++}; }
  void end_block() { temporaries_.clear(); }

 private:
  std::optional<Variable> find(const Token& name) const;

  std::map<std::string, Variable> globals_;
  std::map<std::pair<int, std::string>, Variable> temporaries_;
  int free_unit_ = 0, temporary_count_ = 0;
};

// Translates `test SUM` or `NAME = SUM [SUFFIX]`; docs/microcode.md has the language.
std::vector<Arithmetic> translate_formula(Line& line, Variables& variables);

}  // namespace ucode::montgomery
