// Usage: montgomery_branches ROM
// Follows every path of every operation through pk_mont_rom.v and, blinded, through
// pk_mont_blinding_rom.v beside it. It looks for a branch that an operand could steer. Exits with 0
// if there is none, 1 if there is, and 2 on an error. These are allowed:
//   - a refusal
//   - a branch on the public exponent of POWER_PUBLIC or RSA_PRIVATE
//   - a branch on a bit of a curve's prime
//   - any branch of a verification, a validation or a decompression, whose operands are public
//   - `differs`, where it compares nothing but what names a context: moduli, a curve, its
//     generator, an Ed25519 key
//
// Each conditional branch goes both ways. A value is secret unless it is known to be less, so the
// search can raise a false alarm but cannot miss a branch.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "formal/montgomery_rom.h"

namespace {

using namespace formal;

constexpr int power_public = 6, rsa_private = 7, prepare_curve = 20, sign = 22, verify = 23;
constexpr int point_multiply = 8, point_double_multiply = 9;
constexpr int blinded_multiply = 13, blinded_base_multiply = 14;
constexpr int ed25519_public = 18, ed25519_commit = 24;
const std::set public_operations{verify, 29, 30, 31};  // ED25519_VERIFY to DECOMPRESS
constexpr int private_key_slot = 7;
constexpr int modulus_slot = 0, exponent_slot = 3, last_operand_slot = 10, prime_length = 2;

// What a value can be made of.
enum class Taint : uint8_t { constants, names, secrets };

bool has_generator(int operation) {
  return (operation >= prepare_curve && operation <= verify) || operation == blinded_base_multiply;
}

bool has_curve(int operation) {
  return operation == point_multiply || operation == point_double_multiply ||
         operation == blinded_multiply || has_generator(operation);
}

Taint taint_of_slot(int slot, int operation) {
  if (operation == ed25519_public || operation == ed25519_commit) {
    return slot == private_key_slot ? Taint::names : Taint::secrets;
  }
  const bool has_order = operation == sign || operation == verify;
  const bool names = slot == 0 || slot == 4 || slot == 5 ||
                     (has_generator(operation) && (slot == 1 || slot == 2)) ||
                     (has_order && slot == 6);
  return names ? Taint::names : Taint::secrets;
}

// By operand. An entry of a table or of the comb always counts as secret.
using Memory = std::array<Taint, first_kept_unit + kept_units>;

bool is_tracked(int unit) {
  return unit < first_table_unit || (unit >= first_kept_unit && unit < first_crossed_operand);
}

// Returns whether `into` has changed.
bool join(Memory& into, const Memory& other) {
  const Memory before = into;
  for (size_t i = 0; i < into.size(); ++i) into[i] = std::max(into[i], other[i]);
  return into != before;
}

// All of a state but its memory. Paths that meet in one share the worst of their memories.
struct Point {
  int pc;
  std::vector<int> stack{};
  Taint carry = Taint::secrets;
  bool secret_index = true, public_source = false;

  auto fields() const { return std::tie(pc, stack, carry, secret_index, public_source); }
  bool operator<(const Point& other) const { return fields() < other.fields(); }
};

struct State : Point {
  Memory memory;

  Taint read(int unit, bool wide = false) const {
    if (!is_tracked(unit)) return Taint::secrets;
    return wide ? std::max(memory.at(unit), memory.at(unit + long_units)) : memory.at(unit);
  }

  void write(int unit, bool wide, Taint taint) {
    if (Place{.id = unit}.crossed()) {  // which of the two is written is a secret
      for (const int other : {0, 1})
        memory.at((unit - first_crossed_operand) ^ other) = Taint::secrets;
    }
    if (!is_tracked(unit)) return;
    memory.at(unit) = taint;
    if (wide) memory.at(unit + long_units) = taint;
  }
};

State after_arithmetic(State state, const Word& word) {
  const auto shape = word.field<Shape>(Field::shape);
  const auto write = word.field<WriteWhen>(Field::write_when);
  const int d = word.field(Field::d);
  const bool wide_d = shape == Shape::full, wide_c = wide_d || shape == Shape::high;
  const bool folds = shape == Shape::low && word.flag(Field::variant);

  Taint taint = folds ? Taint::secrets : Taint::constants;
  if (!word.flag(Field::a_is_k)) taint = std::max(taint, state.read(word.field(Field::a)));
  if (!word.flag(Field::b_is_one)) taint = std::max(taint, state.read(word.field(Field::b)));
  if (word.flag(Field::has_c)) taint = std::max(taint, state.read(word.field(Field::c), wide_c));
  if (word.flag(Field::signed_by)) taint = Taint::secrets;

  if (write == WriteWhen::always) {
    state.write(d, wide_d, taint);
  } else if (write != WriteWhen::never) {
    state.write(d, wide_d, std::max({taint, state.carry, state.read(d, wide_d)}));
  }
  if (word.flag(Field::test) && !folds) state.carry = taint;
  ++state.pc;
  return state;
}

class Search {
 public:
  // `left` is what earlier requests may have left in the memory.
  Search(const std::map<int, Word>& rom, int entry, const Memory& left)
      : rom_{rom}, operation_{entry % operation_count}, left_{left} {
    visit({{entry}, left});
    while (!waiting_.empty()) {
      const Point point = waiting_.extract(waiting_.begin()).value();
      const State state{point, seen_.at(point)};
      const Word& word = rom_.at(state.pc);
      if (word.flag(Field::is_control)) {
        control(state, word);
      } else {
        visit(after_arithmetic(state, word));
      }
    }
    if (!finishes_) throw std::runtime_error{"an operation never finishes"};
  }

  const std::set<int>& leaks() const { return leaks_; }

  // A reset may come at any point. Returns whether `left` has changed.
  bool add_leavings(Memory& left) const {
    bool changed = false;
    for (const auto& [point, memory] : seen_) changed |= join(left, memory);
    return changed;
  }

 private:
  void visit(const State& state) {
    const auto [known, is_new] = seen_.emplace(state, state.memory);
    if (is_new || join(known->second, state.memory)) waiting_.insert(state);
  }

  void control(State state, const Word& word) {
    const auto opcode = word.field<Opcode>(Field::opcode);
    const int argument = word.field(Field::argument), slot = word.field(Field::slot);
    switch (opcode) {
      case Opcode::jump:
      case Opcode::call:
      case Opcode::return_:
      case Opcode::finish:
        branch(state, word, opcode);
        if (word.field<Condition>(Field::condition) == Condition::always) return;
        break;
      case Opcode::length:  // the numbers may grow into old words; the primes' length is the least
        if (argument != prime_length) {
          for (size_t i = 0; i < first_table_unit; ++i) {
            state.memory[i] = std::max(state.memory[i], left_[i]);
          }
        }
        break;
      case Opcode::load:
        state.write(word.field(Field::d), (argument & double_length) != 0,
                    word.field<Load>(Field::condition) == Load::constant ? Taint::constants
                    : (argument & of_inverter) != 0                      ? Taint::secrets
                                                    : taint_of_slot(slot, operation_));
        break;
      case Opcode::store:
        if ((argument & of_inverter) == 0 && slot <= last_operand_slot)
          throw std::runtime_error{"an operand is written"};
        break;
      case Opcode::source:
        state.public_source = operation_ == power_public || operation_ == rsa_private
                                  ? slot == exponent_slot
                                  : slot == modulus_slot && has_curve(operation_);
        break;
      case Opcode::fetch:
        if ((argument & second_index) == 0) state.secret_index = !state.public_source;
        break;
      case Opcode::set_index:
        state.secret_index = false;
        break;
      default:
        if (opcode > Opcode::await) throw std::runtime_error{"unknown opcode in " + word.line};
    }
    ++state.pc;
    visit(state);
  }

  bool is_steered(const State& state, const Word& word) const {
    using enum Condition;
    const auto test = word.field<Condition>(Field::condition);
    if (test == index_zero || test == index_nonzero || test == r_bit_clear)
      return state.secret_index;
    if (test != carry && test != no_carry && test != differs) return false;
    if (!word.flag(Field::drain)) return true;  // the carry may be that of an earlier test
    return state.carry >
           (test == differs && operation_ >= power_public ? Taint::names : Taint::constants);
  }

  void branch(State state, const Word& word, Opcode opcode) {
    const bool refuses =
        opcode == Opcode::finish && (word.field(Field::argument) & ~infinity_if_carry) != 0;
    if (is_steered(state, word) && !refuses && !public_operations.contains(operation_))
      leaks_.insert(state.pc);

    if (opcode == Opcode::finish) {
      finishes_ = true;
      return;
    }
    state.pc = follow(word, state.stack);
    visit(state);
  }

  const std::map<int, Word>& rom_;
  int operation_;
  Memory left_;
  std::map<Point, Memory> seen_;
  std::set<Point> waiting_;
  std::set<int> leaks_;
  bool finishes_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: montgomery_branches ROM"};
  std::map<int, Word> rom;
  const std::array pages = read_pages(rom, argv[1]);

  // Until no operation leaves more behind than all were started with.
  Memory left;
  left.fill(Taint::names);
  std::set<std::pair<int, int>> leaks;
  for (bool grows = true; grows;) {
    grows = false;
    for (const int page : pages) {
      for (int operation = 0; operation < operation_count; ++operation) {
        const Search search{rom, page + operation, left};
        grows |= search.add_leavings(left);
        for (const int address : search.leaks()) leaks.emplace(operation, address);
      }
    }
  }

  for (const auto& [operation, address] : leaks) {
    std::cout << "an operand steers operation " << operation << " at " << rom.at(address).line
              << '\n';
  }
  return leaks.empty() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
