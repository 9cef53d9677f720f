// From formulas to the operations of the datapath.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "ucode/gf2m/machine.h"
#include "ucode/gf2m/program.h"

namespace ucode::gf2m {

// Each unit has the bank of registers with its number.
enum Unit { multiplier, linear };

struct Value {
  enum class Kind { zero, input, kept, chosen, result };

  Kind kind = Kind::zero;
  int index =
      0;  // into the program's inputs, kept variables or choices, or the routine's operations

  bool operator==(const Value&) const = default;
};

struct Operation {
  enum class Kind {
    multiply,  // a·b + c
    power,     // (u + v)^(2^squarings); only u can be an input, and v is 0 above one squaring
    test,      // flag = (u == 0)
    output,    // leaves its two operands in u and v
  };

  Kind kind;
  std::array<Value, 3> operands{};
  int squarings = 0;
  int flag = -1;
  int keep_as = -1;     // the kept variable that the result becomes
  std::string label{};  // the variable that it is, if any

  Unit unit() const { return kind == Kind::multiply ? multiplier : linear; }
};

// A variable that one routine leaves for another, in a register of its own.
struct Kept {
  std::string name;
  Unit bank;
};

struct Lowered {
  std::vector<Kept> kept;
  std::vector<std::array<int, 2>> choices;       // the kept variables of each, by `select`
  std::vector<std::vector<Operation>> routines;  // each operation stands after its operands
};

// Throws std::runtime_error for a variable that is read before any routine has set it.
Lowered lower(const Program& program, const Machine& machine);

}  // namespace ucode::gf2m
