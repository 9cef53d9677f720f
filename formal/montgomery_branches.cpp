// Usage: montgomery_branches ROM
// Follows every path of every operation through pk_mont_rom.v, and looks for a branch that an
// operand could steer. Two kinds are allowed: a refusal, and a branch on the public exponent of
// POWER_PUBLIC or RSA_PRIVATE. Exits with 0 if there is no other, 1 if there is, and 2 on an error.
//
// Each conditional branch goes both ways. A value is secret unless it is known to be made of
// constants and lengths, so the search can raise a false alarm but cannot miss a branch.
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "ucode/montgomery/format.h"

namespace {

using namespace ucode::montgomery;

constexpr int power_public = 6, rsa_private = 7, exponent_slot = 3;

struct Word {
  Format format;
  uint64_t bits;
  std::string line;

  template <class Value = int>
  Value field(Field which) const {
    return format.read<Value>(bits, which);
  }
  bool flag(Field which) const { return field<bool>(which); }
};

// A row is `WIDTH'dADDRESS: instruction <= WIDTH'hBITS;`.
std::map<int, Word> read_rom(const std::string& path) {
  std::ifstream in{path};
  std::map<int, Word> rom;
  for (std::string line; std::getline(in, line);) {
    const size_t address = line.find("'d"), bits = line.find("'h");
    if (address == std::string::npos || bits == std::string::npos) continue;
    rom.emplace(
        std::stoi(line.substr(address + 2)),
        Word{Format{std::stoi(line)}, std::stoull(line.substr(bits + 2), nullptr, 16), line});
  }
  return rom;
}

struct State {
  int pc;
  std::vector<int> stack{};
  std::set<int> public_units{};  // of the variables outside the tables
  bool secret_carry = true, secret_index = true;

  auto fields() const { return std::tie(pc, stack, public_units, secret_carry, secret_index); }
  bool operator<(const State& other) const { return fields() < other.fields(); }
};

State after_arithmetic(State state, const Word& word) {
  const auto shape = word.field<Shape>(Field::shape);
  const auto write = word.field<WriteWhen>(Field::write_when);
  const auto known = [&](int unit) { return state.public_units.contains(unit); };
  const int d = word.field(Field::d), c = word.field(Field::c);
  const bool wide_c = shape == Shape::full || shape == Shape::high;

  const bool a_known = word.flag(Field::a_is_one) || known(word.field(Field::a));
  const bool b_known = shape == Shape::linear || known(word.field(Field::b));
  const bool c_known = !word.flag(Field::has_c) || (known(c) && (!wide_c || known(c + long_units)));
  const bool secret = !(a_known && b_known && c_known);

  if (word.flag(Field::test)) state.secret_carry = secret;
  if (write != WriteWhen::never && d < first_table_unit) {
    // Variables may overlap, so one secret write spoils them all.
    if (secret || write != WriteWhen::always) {
      state.public_units.clear();
    } else {
      state.public_units.insert(d);
      if (shape == Shape::full) state.public_units.insert(d + long_units);
    }
  }
  ++state.pc;
  return state;
}

class Search {
 public:
  Search(const std::map<int, Word>& rom, int operation) : rom_{rom}, operation_{operation} {
    visit({operation});
    while (!waiting_.empty()) {
      const State state = waiting_.back();
      waiting_.pop_back();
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

 private:
  void visit(const State& state) {
    if (seen_.insert(state).second) waiting_.push_back(state);
  }

  void control(State state, const Word& word) {
    const auto opcode = word.field<Opcode>(Field::opcode);
    const int argument = word.field(Field::argument);
    switch (opcode) {
      case Opcode::jump:
      case Opcode::call:
      case Opcode::return_:
      case Opcode::finish:
        branch(state, word, opcode);
        if (word.field<Condition>(Field::condition) == Condition::always) return;
        break;
      case Opcode::length:
      case Opcode::load:
        state.public_units.clear();
        break;
      case Opcode::fetch:
        if ((argument & second_index) == 0) {
          state.secret_index = word.field(Field::slot) != exponent_slot ||
                               (operation_ != power_public && operation_ != rsa_private);
        }
        break;
      case Opcode::set_index:
        state.secret_index = false;
        break;
      case Opcode::store:
        if (word.field(Field::slot) == exponent_slot)
          throw std::runtime_error{"the exponent is written"};
        break;
      case Opcode::erase:
      case Opcode::scan:
      case Opcode::advance:
      case Opcode::add_index:
        break;
      default:
        throw std::runtime_error{"unknown opcode in " + word.line};
    }
    ++state.pc;
    visit(state);
  }

  void branch(State state, const Word& word, Opcode opcode) {
    using enum Condition;
    const auto test = word.field<Condition>(Field::condition);
    const bool drained = word.flag(Field::drain);  // or the carry may be that of an earlier test
    const bool secret = ((test == carry || test == no_carry) && (state.secret_carry || !drained)) ||
                        ((test == index_zero || test == index_nonzero || test == r_bit_clear) &&
                         state.secret_index);
    const bool refuses =
        opcode == Opcode::finish && (word.field(Field::argument) & ~infinity_if_carry) != 0;
    if (secret && !refuses) leaks_.insert(state.pc);

    if (opcode == Opcode::finish) {
      finishes_ = true;
      return;
    }
    if (opcode == Opcode::return_) {
      if (state.stack.empty()) throw std::runtime_error{"no caller for " + word.line};
      state.pc = state.stack.back();
      state.stack.pop_back();
    } else {
      if (opcode == Opcode::call) state.stack.push_back(word.field(Field::return_address));
      if (state.stack.size() > stack_depth) throw std::runtime_error{"no room for " + word.line};
      state.pc = word.field(Field::target);
    }
    visit(state);
  }

  const std::map<int, Word>& rom_;
  int operation_;
  std::set<State> seen_;
  std::vector<State> waiting_;
  std::set<int> leaks_;
  bool finishes_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: montgomery_branches ROM"};
  const auto rom = read_rom(argv[1]);
  int exit_code = 0;
  for (int operation = 0; operation < operation_count; ++operation) {
    const Search search{rom, operation};
    for (const int address : search.leaks()) {
      std::cout << "an operand steers operation " << operation << " at " << rom.at(address).line
                << '\n';
      exit_code = 1;
    }
  }
  return exit_code;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
