// One build of rtl/gf2m/pk_gf2m_datapath.v, and what powers and inversions cost on it.
#pragma once

#include <array>
#include <vector>

namespace ucode::gf2m {

struct Machine {
  int m;
  int latency;                // of the multiplier
  std::array<int, 3> powers;  // the linear unit's numbers of squarings, rising from 1
  int passes = 1;             // the cycles from the start of one product to that of the next
};

// The fewest of the machine's powers that add up to `squarings`.
std::vector<int> split_power(const Machine& machine, int squarings);

// Itoh and Tsujii's inversion needs a^(2^n - 1) for n = m - 1. It starts from n = 1, and each step
// adds an earlier n, for that many squarings and one product.
struct InversionChain {
  std::vector<int> addends;
  int cycles = 0;
};

InversionChain inversion_chain(const Machine& machine);

// The machine that inverts soonest with a chain of at most `max_squarers` squarers.
Machine best_machine(int m, int latency, int max_squarers);

}  // namespace ucode::gf2m
