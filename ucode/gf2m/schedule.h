// Gives each operation its cycle and each value its register.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "ucode/gf2m/machine.h"
#include "ucode/gf2m/program.h"

namespace ucode::gf2m {

// The values are those of pk_gf2m_datapath.v.
enum class Source { product_bank, linear_bank, product_now, linear_now };

struct Read {
  Source source;
  int address = 0;
};

// What the datapath is told in one cycle.
struct Word {
  enum Port { a, b, c, u, v };

  using Operands = std::array<std::optional<Read>, 5>;  // by Port; 0 where absent

  std::array<Operands, 2> operands{};          // by `select`
  bool multiply = false;                       // a product begins
  std::optional<int> input{};                  // for u
  int power = 0;                               // 0, or 1 + the index into Machine::powers
  std::array<std::optional<int>, 2> stores{};  // by Unit
  std::optional<int> flag{};                   // takes the test that the last word began
  std::array<std::string, 2> notes{};          // by Unit: what it begins; empty when idle
};

// A loop NAME becomes three of these: NAME_first for its first round, NAME_again for each further
// one, and NAME_drain, which completes the last. They follow each other without a gap.
struct ScheduledRoutine {
  std::string name;
  std::vector<Word> words;
};

struct Microcode {
  Machine machine;
  std::vector<ScheduledRoutine> routines;
  int registers = 0;  // in the fuller bank
};

// Throws std::runtime_error for a program that cannot be scheduled.
Microcode schedule(const Program& program, const Machine& machine);

}  // namespace ucode::gf2m
