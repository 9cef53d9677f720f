// What the Montgomery engine's instructions do. Each enumeration has the numbers of
// rtl/montgomery/pk_mont_sequencer.v, and format.h says where they stand in a word.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ucode::montgomery {

constexpr int operation_count = 32;  // the ROM starts with a jump for each
constexpr int stack_depth = 6;
// The blinded operations have a ROM of their own, the second page, with such jumps too.
constexpr int second_page_bits = 10;

// The working memory is addressed in units: see rtl/montgomery/pk_mont_operands.v. A long number
// takes four, and a curve's number one.
constexpr int long_units = 4;
constexpr int first_table_unit = 128;  // two tables follow, each of 16 entries of four units
constexpr int table_units = 64;
constexpr int first_kept_unit = 256, kept_units = 64;
constexpr int first_crossed_operand = 320, crossed_units = 64;
constexpr int first_comb_operand = 384, comb_selectors = 8;  // for each of three coordinates
constexpr int second_comb = 32;                              // is added to an operand of the first

// A variable, or one half of a double-length one.
struct Place {
  bool temporary = false;
  int id = 0;  // a global's unit, or a temporary's number until it is allocated
  bool upper = false;

  auto operator<=>(const Place&) const = default;
  int unit() const { return id + (upper ? long_units : 0); }
  // Otherwise it can only be an instruction's b or d.
  bool common() const { return temporary || id < first_table_unit; }
  bool crossed() const {
    return !common() && id >= first_crossed_operand && id < first_comb_operand;
  }
};

using Places = std::vector<Place>;

// Whether they may have a place in common.
bool meet(const Places& x, const Places& y);

// See rtl/montgomery/pk_mont_walker.v.
enum class Shape { linear, low, full, high };
enum class WriteWhen { never, no_carry, carry, always };

// Which signed digit, if it is negative, turns a sum into a difference and back.
enum class SignedBy { none, first, second };

// The moduli of the fold.
enum class Prime { p256, p25519 };

// d = c ± a·b
struct Arithmetic {
  static constexpr int no_wait = 15, max_constant = 15;

  Shape shape = Shape::linear;
  std::optional<Place> d{}, c{};
  std::optional<Place> a{};  // `constant` if absent
  std::optional<Place> b{};  // 1 if absent
  int constant = 1;
  bool fold = false;          // a term of a folded sum: see rtl/montgomery/pk_mont_datapath.v
  Prime prime = Prime::p256;  // of that sum
  bool twice = false, subtract = false;
  SignedBy signed_by = SignedBy::none;
  bool test = false;  // the carry or borrow goes into the flag
  WriteWhen write_when = WriteWhen::always;
  // How many instructions back the factors, and the addend, were last written.
  int distance_ab = no_wait, distance_c = no_wait;

  bool square() const { return shape == Shape::full && a && a == b && !twice; }
  bool wide_d() const { return shape == Shape::full; }

  // With both halves of what has double length.
  Places factors() const;
  Places addend() const;
  Places results() const;
};

enum class Opcode {
  jump,        // to the target, if the condition holds
  call,        // the same, and push the return address
  return_,     // pop it
  finish,      // respond if the condition holds: the status, plus 8 if the flag means infinity
  length,      // work on the fewest words that hold a stated length and one more byte
  load,        // a stated length from a slot into a variable; or all of it from the inverter
  store,       // the reverse
  erase,       // both memories, the inverter and the contexts' marks
  scan,        // the position becomes a stated length, in bits; a request starts at 0
  advance,     // the position falls by the argument
  fetch,       // a Digit into the first index or the second, from that one's source
  set_index,   // both indices
  add_index,   // both become the first plus the argument, modulo 16
  source,      // the slot is the first index's source, and the argument the second's
  rescan,      // the position becomes that for the last scan's length, and for a kind of Digit
  next_entry,  // the comb's `entry`, 0 at first, steps on modulo 128
  keep,        // marks the context in the slot's field as whole, for a stated length
  forget,      // drops that mark
  recall,      // sets the condition `kept`: the mark is there, for this stated length
  invert,      // starts the inverter on the last two numbers stored to it, of a stated length
  await,       // until it has ended
};

// The argument of `fetch` and `rescan` is twice this, plus 1 for the second index.
enum class Digit {
  nibble,   // at the position
  bit,      // likewise
  signed_,  // from -7 to 8, as many bits from the low end as the position has fallen
  teeth,    // twenty bits from the position on, the comb's spacing apart, into four indices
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
  differs,  // the carry, where it says that an operand is not the kept one
  kept,
  not_kept,
  one_word,
  folds,  // the context 0 is marked
  no_fold,
  no_comb,
  no_inverter,  // for the modulus's length
  old_table,    // `entry` is not the first of its table
  old_tooth,    // `parent`, which is `entry` without its highest tooth, is not either
  more_entries,
  no_25519,
  not_32_bytes,  // the modulus's length
  combs_apart,   // a comb of numbers of the current length leaves the other comb as it is
  // Only on the second page.
  unblindable,   // the modulus's length is below 20 bytes, or the primes' above 504
  beyond_field,  // the position is above 254
  no_checks,
};

// What a load takes. It stands in place of a condition.
enum class Load {
  plain,
  constant,  // of rtl/montgomery/pk_mont_constants.v, whose number stands in place of a slot
  masked,    // without its top bit
  clamped,   // that, and with the next bit set and the lowest three clear
};

// The second page's further lengths. One stands in place of a target, below a fixed one's bytes.
enum class Stretch {
  none,
  fixed,
  mask,           // of a scalar's random multiplier: half the modulus's, and two bytes
  blinded,        // that and the modulus's
  blinded_prime,  // the primes', and eight bytes
};
constexpr int stretch_bits = 3, max_fixed_bytes = 127;

// What is added to an argument: of finish; of load and store; of fetch.
constexpr int infinity_if_carry = 8, double_length = 4, of_inverter = 8, second_index = 1;

struct Control {
  Opcode opcode = Opcode::jump;
  Condition condition = Condition::always;
  Load load = Load::plain;
  Stretch stretch = Stretch::none;
  int fixed_bytes = 0;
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
