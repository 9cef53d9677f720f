#include "ucode/montgomery/interlock.h"

#include <set>

namespace ucode::montgomery {

namespace {

struct Flow {
  std::vector<std::vector<size_t>> before;  // for each address, those that lead straight to it
  std::set<size_t> after_call;
};

Flow flow_of(const std::vector<Instruction>& program, const std::map<std::string, int>& labels) {
  Flow flow;
  flow.before.resize(program.size() + 1);
  for (size_t address = 0; address < program.size(); ++address) {
    const auto* op = std::get_if<Control>(&program[address].action);
    if (op != nullptr && !op->target.empty()) flow.before[labels.at(op->target)].push_back(address);
    if (op != nullptr && op->opcode == Opcode::call) flow.after_call.insert(address + 1);
    const bool leaves =
        op != nullptr && op->opcode <= Opcode::finish && op->condition == Condition::always;
    if (!leaves) flow.before[address + 1].push_back(address);
  }
  return flow;
}

// Searches backwards, one arithmetic instruction a round. A routine may write anything last.
int distance(const std::vector<Instruction>& program, const Flow& flow, size_t reader,
             const Places& places) {
  std::vector<size_t> round{reader};
  for (int back = 1; back < Arithmetic::no_wait && !places.empty(); ++back) {
    std::set<size_t> seen;
    std::vector<size_t> next_round;
    while (!round.empty()) {
      const size_t address = round.back();
      round.pop_back();
      if (flow.after_call.contains(address)) return back;
      for (const size_t earlier : flow.before[address]) {
        if (!seen.insert(earlier).second) continue;
        const auto* op = std::get_if<Arithmetic>(&program[earlier].action);
        if (op != nullptr && meet(op->results(), places)) return back;
        (op != nullptr ? next_round : round).push_back(earlier);
      }
    }
    round = next_round;
  }
  return Arithmetic::no_wait;
}

}  // namespace

void set_distances(std::vector<Instruction>& program, const std::map<std::string, int>& labels) {
  const Flow flow = flow_of(program, labels);
  for (size_t address = 0; address < program.size(); ++address) {
    if (auto* op = std::get_if<Arithmetic>(&program[address].action)) {
      op->distance_ab = distance(program, flow, address, op->factors());
      op->distance_c = distance(program, flow, address, op->addend());
    }
  }
}

}  // namespace ucode::montgomery
