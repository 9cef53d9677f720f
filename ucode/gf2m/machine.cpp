#include "ucode/gf2m/machine.h"

#include <optional>

namespace ucode::gf2m {

namespace {

// split_power() of every number from 0 to `most`.
std::vector<std::vector<int>> splits(const Machine& machine, int most) {
  std::vector<std::vector<int>> best(most + 1);
  for (int total = 1; total <= most; ++total) {
    for (const int power : machine.powers) {
      if (power > total) continue;
      if (best[total].empty() || best[total - power].size() + 1 < best[total].size()) {
        best[total] = best[total - power];
        best[total].push_back(power);
      }
    }
  }
  return best;
}

}  // namespace

std::vector<int> split_power(const Machine& machine, int squarings) {
  return splits(machine, squarings).back();
}

// Extends only the best chain to each n: not exhaustive, but quick.
InversionChain inversion_chain(const Machine& machine) {
  const int goal = machine.m - 1;
  const auto split = splits(machine, goal);
  std::vector<std::optional<InversionChain>> best(goal + 1);
  best[1] = InversionChain{};

  for (int n = 1; n < goal; ++n) {
    std::vector<int> known{1};
    for (const int addend : best[n]->addends) known.push_back(known.back() + addend);
    for (const int addend : known) {
      if (n + addend > goal) break;
      InversionChain longer = *best[n];
      longer.addends.push_back(addend);
      longer.cycles += static_cast<int>(split[addend].size()) + 1 + machine.latency;
      if (!best[n + addend] || longer.cycles < best[n + addend]->cycles) best[n + addend] = longer;
    }
  }
  return *best[goal];
}

Machine best_machine(int m, int latency, int max_squarers) {
  Machine best{m, latency, {1, 1, 1}};
  int best_cycles = inversion_chain(best).cycles;
  for (int longest = 2; longest <= max_squarers; ++longest) {
    for (int middle = 1; middle < longest; ++middle) {
      const Machine candidate{m, latency, {1, middle, longest}};
      const int cycles = inversion_chain(candidate).cycles;
      if (cycles < best_cycles) {
        best = candidate;
        best_cycles = cycles;
      }
    }
  }
  return best;
}

}  // namespace ucode::gf2m
