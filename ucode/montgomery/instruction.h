// What the Montgomery engine's instructions do. Each enumeration has the numbers of
// rtl/montgomery/pk_mont_sequencer.v, and format.h says where they stand in a word.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ucode::montgomery {

constexpr int operation_count = 16;  // the ROM starts with a jump for each
constexpr int stack_depth = 4;

// The working memory is addressed in units. A long number takes four, and a curve's number one.
constexpr int long_units = 4;
constexpr int first_table_unit = 128;  // two tables follow, each of 16 entries of four units
constexpr int table_units = 64;

// A variable, or one half of a double-length one.
struct Place {
  bool temporary = false;
  int id = 0;  // a global's unit, or a temporary's number until it is allocated
  bool upper = false;

  auto operator<=>(const Place&) const = default;
  int unit() const { return id + (upper ? long_units : 0); }
};

using Places = std::vector<Place>;

// Whether they have a place in common.
bool meet(const Places& x, const Places& y);

// See rtl/montgomery/pk_mont_walker.v.
enum class Shape { linear, low, full, high };
enum class WriteWhen { never, no_carry, carry, always };

// d = c ± a·b
struct Arithmetic {
  static constexpr int no_wait = 15, max_constant = 15;

  Shape shape = Shape::linear;
  std::optional<Place> d{}, c{};
  std::optional<Place> a{};  // 1 if absent
  std::optional<Place> b{};  // `constant` if absent
  int constant = 0;
  bool twice = false, subtract = false;
  bool test = false;  // the carry or borrow goes into the flag
  WriteWhen write_when = WriteWhen::always;
  // How many instructions back the factors, and the addend, were last written.
  int distance_ab = no_wait, distance_c = no_wait;

  bool square() const { return shape == Shape::full && a == b && !twice; }
  bool wide_d() const { return shape == Shape::full; }

  // With both halves of what has double length.
  Places factors() const;
  Places addend() const;
  Places results() const;
};

enum class Opcode {
  jump,       // to the target, if the condition holds
  call,       // the same, and push the return address
  return_,    // pop it
  finish,     // respond if the condition holds: the status, plus 8 if the flag means infinity
  length,     // work on the fewest words that hold a stated length and one more byte
  load,       // a stated length from a slot into a variable; plus 4 for a double-length one
  store,      // the reverse
  erase,      // both memories
  scan,       // the position becomes a stated length, in bits; a request starts at 0
  advance,    // the position falls by the argument
  fetch,      // a slot's nibble at the position into the index; plus 1: the second; plus 2: a bit
  set_index,  // both indices
  add_index,  // both become the first plus the argument, modulo 16
};

enum class Condition {
  always,
  carry,
  no_carry,
  index_zero,
  index_nonzero,
  more_digits,
  no_more_digits,
  r_bit_clear,
  mod_empty,
  mod_too_long,
  exp_misfit,
  prime_misfit,
  curve_too_long,
};

// What is added to an argument: of finish; of load and store; of fetch.
constexpr int infinity_if_carry = 8, double_length = 4, second_index = 1;

struct Control {
  Opcode opcode = Opcode::jump;
  Condition condition = Condition::always;
  int argument = 0;
  int slot = 0;
  int unit = 0;
  bool drain = false;  // first wait for all arithmetic to finish
  std::string target{};
};

struct Instruction {
  std::variant<Arithmetic, Control> action;
  std::string comment;
};

}  // namespace ucode::montgomery
