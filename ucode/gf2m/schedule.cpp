// List scheduling: in each cycle, each unit begins the operation with the longest way to the end.
//
// An operation that begins in cycle t has its result in cycle t + 1, plus the multiplier's
// latency. The result can be bypassed in that cycle, and read from its bank after it.
//
// A loop's next round starts as soon as this one has begun its last operation. What is then left
// of this round, addends and stores, goes into the first words of the next.
#include "ucode/gf2m/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <stdexcept>

#include "ucode/gf2m/lower.h"

namespace ucode::gf2m {

namespace {

using Op = Operation::Kind;

class RoutineScheduler {
 public:
  RoutineScheduler(const Program& program, const Machine& machine, const Lowered& lowered,
                   size_t routine)
      : program_{program},
        machine_{machine},
        kept_{lowered.kept},
        choices_{lowered.choices},
        name_{program.routines[routine].name},
        is_loop_{program.routines[routine].is_loop},
        operations_{lowered.routines[routine]},
        begin_(operations_.size(), unscheduled),
        address_(operations_.size()),
        ready_(kept_.size()) {}

  void add_to(Microcode& microcode) {
    place();
    while (is_loop_ && postpone_reads()) place();
    for (const Unit bank : {multiplier, linear}) {
      microcode.registers = std::max(microcode.registers, allocate(bank));
    }

    if (!is_loop_) {
      microcode.routines.push_back({name_, words({0}, 0, length())});
      return;
    }
    const int round = interval();
    microcode.routines.push_back({name_ + "_first", words({0}, 0, round)});
    microcode.routines.push_back({name_ + "_again", words({0, round}, round, 2 * round)});
    microcode.routines.push_back(
        {name_ + "_drain", words({0}, round, std::max(length(), round + 1))});
  }

 private:
  static constexpr int unscheduled = -1;

  int count() const { return static_cast<int>(operations_.size()); }
  int duration(int i) const {
    return 1 + (operations_[i].kind == Op::multiply ? machine_.latency : 0);
  }
  int occupancy(int i) const { return operations_[i].kind == Op::multiply ? machine_.passes : 1; }
  int finish(int i) const { return begin_[i] + duration(i); }
  // How long after its operation begins an operand is read: the addend comes last.
  int lag(int slot) const { return slot == 2 ? machine_.latency : 0; }

  Value resolve(Value value, int select) const {
    if (value.kind != Value::Kind::chosen) return value;
    return {Value::Kind::kept, choices_[value.index].at(select)};
  }

  bool may_be(Value operand, Value value) const {
    return resolve(operand, 0) == value || resolve(operand, 1) == value;
  }

  // The last cycle in which an operation other than `except` reads the value, or 0 if none does.
  // Absent while such an operation is unscheduled.
  std::optional<int> last_read(Value value, int except) const {
    int last = 0;
    for (int i = 0; i < count(); ++i) {
      for (int slot = 0; slot < 3; ++slot) {
        if (i == except || !may_be(operations_[i].operands[slot], value)) continue;
        if (begin_[i] == unscheduled) return {};
        last = std::max(last, begin_[i] + lag(slot));
      }
    }
    return last;
  }

  // Whether the value may still be on its way into its bank.
  bool is_fresh(Value value, int cycle) const {
    if (value.kind == Value::Kind::result) return finish(value.index) == cycle;
    return cycle > 0 && std::ranges::any_of(std::array{0, 1}, [&](int select) {
             const Value kept = resolve(value, select);
             return kept.kind == Value::Kind::kept && ready_[kept.index] == cycle;
           });
  }

  bool can_begin(int i, int cycle) const {
    const Operation& operation = operations_[i];
    const auto finished = [&](int j, int by) {
      return begin_[j] != unscheduled && finish(j) <= by;
    };
    for (int slot = 0; slot < 3; ++slot) {
      const Value value = operation.operands[slot];
      if (value.kind == Value::Kind::result && !finished(value.index, cycle + lag(slot))) {
        return false;
      }
      // A routine's first word is fetched before `select` is valid.
      if (value.kind == Value::Kind::chosen && cycle == 0) return false;
      for (const Value kept : {resolve(value, 0), resolve(value, 1)}) {
        if (kept.kind == Value::Kind::kept && cycle + lag(slot) < ready_[kept.index]) return false;
      }
    }
    if (operation.kind == Op::multiply && is_fresh(operation.operands[0], cycle) &&
        is_fresh(operation.operands[1], cycle)) {
      return false;
    }
    // An output stays in u and v, so it comes after everything else.
    for (int j = 0; operation.kind == Op::output && j < count(); ++j) {
      if (j != i && !finished(j, cycle)) return false;
    }
    if (operation.keep_as < 0) return true;
    const auto old_value_needed = last_read({Value::Kind::kept, operation.keep_as}, i);
    return old_value_needed && *old_value_needed <= cycle + duration(i);
  }

  std::vector<int> most_urgent_first() const {
    std::vector<int> way(count());
    for (int i = count() - 1; i >= 0; --i) {
      way[i] += duration(i);
      for (int slot = 0; slot < 3; ++slot) {
        const Value value = operations_[i].operands[slot];
        if (value.kind != Value::Kind::result) continue;
        way[value.index] = std::max(way[value.index], way[i] - lag(slot));
      }
    }
    std::vector<int> order(count());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return way[i] > way[j]; });
    return order;
  }

  void place() {
    std::vector<int> waiting = most_urgent_first();
    std::fill(begin_.begin(), begin_.end(), unscheduled);
    std::array<int, 2> free_from{};  // by Unit
    for (int cycle = 0; !waiting.empty(); ++cycle) {
      if (cycle > (count() + 1) * (1 + machine_.latency)) {
        throw std::runtime_error{"routine " + name_ +
                                 " needs the old value of a variable after its new one"};
      }
      for (const Unit unit : {multiplier, linear}) {
        const auto next = std::find_if(waiting.begin(), waiting.end(), [&](int i) {
          return operations_[i].unit() == unit && can_begin(i, cycle);
        });
        if (next == waiting.end() || cycle < free_from[unit]) continue;
        begin_[*next] = cycle;
        free_from[unit] = cycle + occupancy(*next);
        waiting.erase(next);
      }
    }
  }

  // The cycles between a loop's rounds. No result may be overwritten before its last read.
  int interval() const {
    int cycles = 1 + machine_.latency;
    for (int i = 0; i < count(); ++i) {
      cycles = std::max(
          {cycles, begin_[i] + occupancy(i), *last_read({Value::Kind::result, i}, i) - finish(i)});
    }
    return cycles;
  }

  // Whether some result comes later in the next round than the schedule assumed.
  bool postpone_reads() {
    const std::vector<int> assumed = ready_;
    for (int i = 0; i < count(); ++i) {
      const int kept = operations_[i].keep_as;
      if (kept >= 0) ready_[kept] = std::max(ready_[kept], finish(i) - interval());
    }
    return ready_ != assumed;
  }

  // Kept variables have the lowest addresses of their bank.
  int kept_below(size_t index, Unit bank) const {
    return static_cast<int>(std::count_if(kept_.begin(), kept_.begin() + static_cast<long>(index),
                                          [&](const Kept& kept) { return kept.bank == bank; }));
  }

  // Returns the number of registers used. A result that is only bypassed gets none.
  int allocate(Unit bank) {
    const int first = kept_below(kept_.size(), bank);
    std::vector<int> order(count()), needed_until;
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int i, int j) { return begin_[i] < begin_[j]; });

    for (const int i : order) {
      if (operations_[i].unit() != bank) continue;
      const int last = *last_read({Value::Kind::result, i}, i);
      if (operations_[i].keep_as >= 0) {
        address_[i] = kept_below(operations_[i].keep_as, bank);
      } else if (last > finish(i)) {
        auto free = std::find_if(needed_until.begin(), needed_until.end(),
                                 [&](int until) { return !is_loop_ && until <= finish(i); });
        if (free == needed_until.end()) free = needed_until.emplace(free);
        *free = last;
        address_[i] = first + static_cast<int>(free - needed_until.begin());
      }
    }
    return first + static_cast<int>(needed_until.size());
  }

  std::optional<Read> read(Value value, int cycle, bool follows_round) const {
    const auto bank = [](Unit unit) {
      return unit == linear ? Source::linear_bank : Source::product_bank;
    };
    const auto now = [](Unit unit) {
      return unit == linear ? Source::linear_now : Source::product_now;
    };
    if (value.kind == Value::Kind::zero) return {};
    if (value.kind == Value::Kind::input) return Read{Source::product_bank};  // use_input overrides
    if (value.kind == Value::Kind::kept) {
      const Unit unit = kept_[value.index].bank;
      for (int i = 0; follows_round && i < count(); ++i) {
        const bool arrives = finish(i) == cycle + interval();
        if (operations_[i].keep_as == value.index && arrives) return Read{now(unit)};
      }
      return Read{bank(unit), kept_below(value.index, unit)};
    }
    const Unit unit = operations_[value.index].unit();
    if (cycle > finish(value.index)) return Read{bank(unit), *address_[value.index]};
    return Read{now(unit)};
  }

  // The cycles until every result is stored.
  int length() const {
    int last = 0;
    for (int i = 0; i < count(); ++i) {
      last = std::max(last, operations_[i].kind == Op::output ? begin_[i] : finish(i));
    }
    return last + 1;
  }

  // The words from `from` up to `to`, when the routine starts in each of the cycles `starts`.
  std::vector<Word> words(const std::vector<int>& starts, int from, int to) const {
    std::vector<Word> all(to + length());
    for (const int start : starts) {
      for (int i = 0; i < count(); ++i) encode(i, std::span{all}.subspan(start), start > 0);
    }
    return {all.begin() + from, all.begin() + to};
  }

  // The datapath bypasses a result to a only.
  void order_factors(Word::Operands& operands) const {
    const auto misplaced = [&] {
      const auto& b = operands[Word::b];
      return b && (b->source == Source::product_now || b->source == Source::linear_now);
    };
    if (misplaced()) std::swap(operands[Word::a], operands[Word::b]);
    if (misplaced())
      throw std::runtime_error{"routine " + name_ + " needs two results at once as factors"};
  }

  void encode(int i, std::span<Word> words, bool follows_round) const {
    const Operation& operation = operations_[i];
    const bool multiplies = operation.kind == Op::multiply;
    for (int slot = 0; slot < (multiplies ? 3 : 2); ++slot) {
      const int cycle = begin_[i] + lag(slot);
      for (const int select : {0, 1}) {
        words[cycle].operands[select][(multiplies ? Word::a : Word::u) + slot] =
            read(resolve(operation.operands[slot], select), cycle, follows_round);
      }
    }
    Word& word = words[begin_[i]];
    if (multiplies) {
      word.multiply = true;
      for (Word::Operands& operands : word.operands) order_factors(operands);
    }
    if (operation.operands[0].kind == Value::Kind::input) word.input = operation.operands[0].index;
    if (operation.squarings > 0) {
      const auto& powers = machine_.powers;
      const auto tap = std::find(powers.begin(), powers.end(), operation.squarings);
      word.power = 1 + static_cast<int>(tap - powers.begin());
    }
    word.notes[operation.unit()] = describe(i);
    if (address_[i]) words[finish(i)].stores[operation.unit()] = address_[i];
    if (operation.kind == Op::test) words[finish(i)].flag = operation.flag;
  }

  std::string name(Value value) const {
    if (value.kind == Value::Kind::zero) return "0";
    if (value.kind == Value::Kind::input) return program_.inputs[value.index];
    if (value.kind == Value::Kind::kept) return kept_[value.index].name;
    if (value.kind == Value::Kind::chosen) return program_.choices[value.index].name;
    const std::string& label = operations_[value.index].label;
    return label.empty() ? fmt::format("t{}", value.index) : label;
  }

  std::string describe(int i) const {
    const Operation& operation = operations_[i];
    const auto& operands = operation.operands;
    const auto plus = [&](Value value) { return value == Value{} ? "" : " + " + name(value); };
    const std::string result = name({Value::Kind::result, i}), first = name(operands[0]);
    if (operation.kind == Op::output) return fmt::format("output {}, {}", first, name(operands[1]));
    if (operation.kind == Op::test) return fmt::format("flag {} = {}", result, first);
    if (operation.kind == Op::multiply) {
      return fmt::format("{} = {} * {}{}", result, first, name(operands[1]), plus(operands[2]));
    }
    if (operation.squarings == 0) return fmt::format("{} = {}{}", result, first, plus(operands[1]));
    return fmt::format("{} = ({}{})^2^{}", result, first, plus(operands[1]), operation.squarings);
  }

  const Program& program_;
  const Machine& machine_;
  const std::vector<Kept>& kept_;
  const std::vector<std::array<int, 2>>& choices_;
  const std::string& name_;
  bool is_loop_;
  const std::vector<Operation>& operations_;
  std::vector<int> begin_;
  std::vector<std::optional<int>> address_;
  std::vector<int> ready_;  // the cycle from which a kept variable has its value of the last round
};

}  // namespace

Microcode schedule(const Program& program, const Machine& machine) {
  const Lowered lowered = lower(program, machine);
  Microcode microcode{machine, {}};
  for (size_t i = 0; i < program.routines.size(); ++i) {
    RoutineScheduler{program, machine, lowered, i}.add_to(microcode);
  }
  return microcode;
}

}  // namespace ucode::gf2m
