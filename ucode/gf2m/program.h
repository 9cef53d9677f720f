// A symbolic microprogram over GF(2^m), as it is written. docs/microcode.md has the syntax.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace ucode::gf2m {

struct Expression {
  enum class Kind { variable, sum, product, power, inverse };

  Kind kind;
  std::vector<Expression> operands{};
  std::string name{};  // of a variable, of "0" or "1", or of a function if it has an operand
  int squarings = 0;   // of a power
};

struct Statement {
  enum class Kind { assign, flag, output };

  Kind kind;
  std::string name;                // of the variable or the flag
  std::vector<Expression> values;  // two for an output, else one
  std::string place;               // "file:line", for messages
};

struct Routine {
  std::string name;
  bool is_loop = false;  // it may follow itself, and its rounds then overlap
  std::vector<Statement> statements{};
};

// A name for one of two variables, by the processor's `select` input.
struct Choice {
  std::string name;
  std::array<std::string, 2> variables;
};

struct Program {
  std::vector<std::string> inputs;
  std::vector<Choice> choices;
  std::vector<std::string> flags;
  std::vector<Routine> routines;
};

// Both throw std::runtime_error, with the file and line.
Program parse_program(const std::string& text, const std::string& file);
Program read_program(const std::string& file);

}  // namespace ucode::gf2m
