// The names of a microprogram's variables, and their places in the working memory.
#pragma once

#include <map>
#include <set>

#include "ucode/common/source.h"
#include "ucode/montgomery/instruction.h"

namespace ucode::montgomery {

struct Variable {
  Place place;
  bool wide = false;
};

// The room that a number needs.
struct Size {
  bool is_short = false;  // a curve's number, in one unit
  bool wide = false;      // with an upper half

  std::vector<int> units_at(int unit) const;
};

// Takes room for the number out of `free`, and returns its first unit.
std::optional<int> take_units(std::set<int>& free, Size size);

// A declared name is global. Any other is a temporary, which lives until its block ends.
class Variables {
 public:
  Variables();

  // These take the line's next token for the name.
  void declare(Line& line, Size size, bool kept);
  void declare_at(Line& line, int unit, bool wide = false);
  // NAME.x, NAME.y and NAME.z.
  void declare_comb(Line& line, int selector);
  // The rest of the line: a long global, and a short one for each of its units. The first may
  // be that global itself.
  void declare_within(Line& line);

  // The common units that no global has.
  const std::set<int>& free_units() const { return free_; }

  // NAME, or a half of a double-length one: NAME.lo, NAME.hi; or NAME.crossed.
  Variable read(const Token& name, const Line& line) const;
  Variable write(const Token& name, bool wide, const Line& line);
  // Makes the name stand for a temporary that is there already. False if either is a global.
  bool rename(const Token& name, const Variable& value);
  Place new_temporary() { return {.temporary = true, .id = temporary_count_++}; }
  void end_block() { temporaries_.clear(); }

 private:
  void add(const std::string& name, const Variable& variable, const Line& line);
  std::optional<Variable> find(const Token& name) const;

  std::map<std::string, Variable> globals_;
  std::map<std::pair<int, std::string>, Variable> temporaries_;
  std::set<int> free_, free_kept_;
  int temporary_count_ = 0;
};

}  // namespace ucode::montgomery
