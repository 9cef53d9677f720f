// Usage: montgomery_slots ROM
// Follows every path of each of the accelerator's operations through the Montgomery engine's ROMs,
// plainly and after BLIND. It looks for a read of a slot that an earlier request may have filled,
// and for a good end without the results. Exits with 0 if there is none, 1 if there is, and 2 on an
// error.
#include <algorithm>
#include <compare>
#include <iostream>
#include <set>
#include <string_view>

#include "formal/montgomery_rom.h"

namespace {

using namespace formal;

// A letter for each length: the modulus's, the exponent's, the primes', and twice the modulus's;
// then those of `Stretch`. A slot may also hold `h`, 64 bytes, or a digit's count of them, or be
// stale, `-`.
constexpr std::string_view stated_lengths = "mep2", stretched_lengths = "?#kbq";
constexpr int random_slot = 9, result_slot = 12;

// What the rows of rtl/top write to the slots from 0 on, and how many results they read.
struct Row {
  std::string_view sources;
  int results;
};
const std::map<int, Row> rows{
    {0, {"mmm", 1}},        {1, {"mmm", 1}},        {2, {"mmm", 1}},
    {3, {"mmm", 1}},        {4, {"m2", 1}},         {5, {"mm-e", 1}},
    {6, {"mm-e", 1}},       {7, {"mm-eppppp", 1}},  {8, {"mmmemm", 2}},
    {9, {"mmmemmemm", 2}},  {11, {"mm", 1}},        {13, {"mmmmmmm", 2}},
    {14, {"mmmmmmm", 2}},   {16, {"-m-m", 1}},      {17, {"---m", 1}},
    {18, {"-------m", 1}},  {19, {"m---pp", 0}},    {20, {"mmm-mm", 0}},
    {21, {"mmmmmm", 2}},    {22, {"mmmmmmmmm", 2}}, {23, {"mmmmmmmmmmm", 0}},
    {24, {"-------mh", 2}}, {25, {"-h-h---mh", 1}}, {26, {"m2", 1}},
    {27, {"mm-m---mm", 2}}, {28, {"m--m---mm", 2}}, {29, {"-m-h---mm", 0}},
    {30, {"-m", 0}},        {31, {"mmm-mm", 2}}};

struct State {
  int pc;
  std::string slots;  // the length of what this request has in each
  std::vector<int> stack{};
  std::set<Condition> excluded{};
  std::array<int, 2> sources{-1, -1};
  char words = '-', scanned = '-';  // the last `length` and the last `scan`

  auto operator<=>(const State&) const = default;

  // The refusals on the way say that one length is within another.
  bool holds(int slot, char length, int fixed_bytes) const {
    using enum Condition;
    const char held = slots.at(slot);
    if (held == length) return true;
    if (length == '#' && (held == 'h' || held == '8')) return fixed_bytes <= (held == 'h' ? 64 : 8);
    if (held == 'h' && length == 'k')
      return excluded.contains(curve_too_long) || excluded.contains(not_32_bytes);
    if (held == 'h' && length == '2') return excluded.contains(not_32_bytes);
    return held == 'p' && length == '#' && fixed_bytes <= 10 && excluded.contains(unblindable) &&
           excluded.contains(prime_misfit);
  }
};

class Search {
 public:
  Search(const std::map<int, Word>& rom, int entry, const Row& row, bool blinded) : row_{row} {
    State first{entry, std::string{row.sources}};
    first.slots.resize(16, '-');
    if (blinded && first.slots[random_slot] == '-') first.slots[random_slot] = 'h';
    std::set<State> seen;
    for (waiting_ = {first}; !waiting_.empty();) {
      State state = std::move(waiting_.back());
      waiting_.pop_back();
      while (!rom.at(state.pc).flag(Field::is_control)) ++state.pc;
      if (seen.insert(state).second && !step(state, rom.at(state.pc))) faults_.insert(state.pc);
    }
  }

  const std::set<int>& faults() const { return faults_; }
  bool finishes() const { return finishes_; }

 private:
  // Returns whether the instruction keeps the rules.
  bool step(State state, const Word& word) {
    const int argument = word.field(Field::argument), slot = word.field(Field::slot);
    const int target = word.field(Field::target), stretch = target % (1 << stretch_bits);
    const int fixed_bytes = target >> stretch_bits;
    const auto length = [&] {
      return stretch != 0 ? stretched_lengths.at(stretch) : stated_lengths[argument % 4];
    };
    const auto condition = word.field<Condition>(Field::condition);
    const char digit = static_cast<char>('0' + std::min(fixed_bytes, 8));
    bool good = true;

    switch (word.field<Opcode>(Field::opcode)) {
      case Opcode::jump:
      case Opcode::call:
      case Opcode::return_: {
        State taken = state;
        taken.pc = follow(word, taken.stack);
        waiting_.push_back(taken);
        if (condition == Condition::always) return true;
        break;
      }
      case Opcode::finish:
        if ((argument & ~infinity_if_carry) == 0) {
          finishes_ = true;
          for (int i = 0; i < row_.results; ++i) good &= state.slots[result_slot + i] == 'm';
        }
        if (condition == Condition::always) return good;
        if (condition >= Condition::prime_misfit) state.excluded.insert(condition);
        break;
      case Opcode::length:
        state.words = length();
        break;
      case Opcode::load:
        if ((argument & of_inverter) != 0 || word.field<Load>(Field::condition) == Load::constant)
          break;
        good = state.holds(slot, length(), fixed_bytes);
        break;
      case Opcode::store:  // a variable of the primes' words would fill only a part
        if ((argument & of_inverter) != 0) break;
        good = state.words == 'm' || (argument & double_length) != 0;
        state.slots.at(slot) = length();
        if (length() == '#') state.slots[slot] = digit;
        break;
      case Opcode::source:
        state.sources = {slot, argument};
        break;
      case Opcode::scan:
        state.scanned = length() == '#' && fixed_bytes <= 8 ? digit : length();
        break;
      case Opcode::fetch: {  // before any scan it takes bit 0, and every source has a word
        const int source = state.sources[argument & second_index];
        good = source >= 0 && state.slots[source] != '-' &&
               (state.scanned == '-' || state.scanned == state.slots[source]);
        break;
      }
      default:
        break;
    }
    ++state.pc;
    waiting_.push_back(state);
    return good;
  }

  Row row_;
  std::vector<State> waiting_;
  std::set<int> faults_;
  bool finishes_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: montgomery_slots ROM"};
  std::map<int, Word> rom;
  const std::array pages = read_pages(rom, argv[1]);

  bool good = true;
  for (const auto& [operation, row] : rows) {
    bool finishes = false;
    for (const int page : pages) {
      const Search search{rom, page + operation, row, page != 0};
      finishes |= search.finishes();
      for (const int address : search.faults()) {
        std::cout << "operation " << operation << " may meet a stale slot at "
                  << rom.at(address).line << '\n';
        good = false;
      }
    }
    if (!finishes) throw std::runtime_error{"an operation never ends well"};
  }
  return good ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
