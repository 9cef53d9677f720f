#include "ucode/montgomery/interlock.h"

#include <functional>
#include <set>

namespace ucode::montgomery {

namespace {

using Program = std::vector<Instruction>;
using Labels = std::map<std::string, int>;

// For each address, those that lead straight to it.
using Flow = std::vector<std::vector<size_t>>;

const Control* control_at(const Program& program, size_t address) {
  return address < program.size() ? std::get_if<Control>(&program[address].action) : nullptr;
}

bool goes_on(const Control* op) {
  return op == nullptr || op->opcode > Opcode::finish || op->condition != Condition::always;
}

// The returns that can end a call of `entry`.
std::vector<size_t> returns_from(const Program& program, const Labels& labels, size_t entry) {
  std::vector<size_t> returns, waiting{entry};
  std::set<size_t> seen;
  while (!waiting.empty()) {
    const size_t address = waiting.back();
    waiting.pop_back();
    if (address >= program.size() || !seen.insert(address).second) continue;
    const Control* op = control_at(program, address);
    if (goes_on(op) || op->opcode == Opcode::call) waiting.push_back(address + 1);
    if (op != nullptr && op->opcode == Opcode::jump) waiting.push_back(labels.at(op->target));
    if (op != nullptr && op->opcode == Opcode::return_) returns.push_back(address);
  }
  return returns;
}

Flow flow_of(const Program& program, const Labels& labels) {
  Flow before(program.size() + 1);
  for (size_t address = 0; address < program.size(); ++address) {
    const Control* op = control_at(program, address);
    if (goes_on(op)) before[address + 1].push_back(address);
    if (op == nullptr || op->target.empty()) continue;
    const size_t target = labels.at(op->target);
    before[target].push_back(address);
    if (op->opcode != Opcode::call) continue;
    for (const size_t end : returns_from(program, labels, target))
      before[address + 1].push_back(end);
  }
  return before;
}

// Searches backwards, one arithmetic instruction a round. Nothing is late after a drain.
int distance(const Program& program, const Flow& before, size_t reader,
             const std::function<bool(const Arithmetic&)>& waits_for) {
  std::vector<size_t> round{reader};
  for (int back = 1; back < Arithmetic::no_wait; ++back) {
    std::set<size_t> seen;
    std::vector<size_t> next_round;
    while (!round.empty()) {
      const size_t address = round.back();
      round.pop_back();
      for (const size_t earlier : before[address]) {
        if (!seen.insert(earlier).second) continue;
        if (const Control* control = control_at(program, earlier)) {
          if (!control->drain) round.push_back(earlier);
        } else if (waits_for(std::get<Arithmetic>(program[earlier].action))) {
          return back;
        } else {
          next_round.push_back(earlier);
        }
      }
    }
    round = next_round;
  }
  return Arithmetic::no_wait;
}

}  // namespace

void set_distances(Program& program, const Labels& labels) {
  const Flow flow = flow_of(program, labels);
  for (size_t address = 0; address < program.size(); ++address) {
    auto* op = std::get_if<Arithmetic>(&program[address].action);
    if (op == nullptr) continue;
    const Places factors = op->factors(), addend = op->addend();
    // Results are written in order, and the fold's take longer.
    op->distance_ab = distance(program, flow, address, [&](const Arithmetic& earlier) {
      return meet(earlier.results(), factors) || (earlier.fold && !op->fold);
    });
    op->distance_c = distance(program, flow, address, [&](const Arithmetic& earlier) {
      return meet(earlier.results(), addend);
    });
  }
}

}  // namespace ucode::montgomery
