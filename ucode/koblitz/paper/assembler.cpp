#include "ucode/koblitz/paper/assembler.h"

#include <bit>
#include <map>
#include <optional>
#include <stdexcept>

namespace ucode::koblitz {
namespace {

constexpr int scratch = 31;  // the register of `invert`
constexpr size_t capacity = 256;

template <class Enum>
constexpr int code(Enum value) {
  return static_cast<int>(value);
}

using Words = std::map<std::string, int>;
const Words special_operands{{"0", code(Source::zero)},
                             {"1", code(Source::one)},
                             {"term.x", code(Source::term_x)},
                             {"term.y", code(Source::term_y)},
                             {"term.flip", code(Source::term_flip)}};
const Words flags{{"step", code(Condition::step)},
                  {"top", code(Condition::top)},
                  {"too_wide", code(Condition::too_wide)}};
const Words comparisons{{"==", code(Condition::zero)}, {"!=", code(Condition::nonzero)}};
const Words inputs{{"px", 0}, {"py", 1}, {"qx", 2}, {"qy", 3}};
const Words outputs{{"x", 0}, {"y", 1}};
const Words switches{{"off", 0}, {"on", 1}};
// rsp_infinity above rsp_status
const Words responses{{"ok", 0}, {"out_of_range", 1}, {"not_on_curve", 2}, {"infinity", 8}};

class Assembler {
 public:
  explicit Assembler(int m) : m_{m} {}

  void add_line(const Line& line) {
    line_ = line;
    const size_t first = program_.size();
    statement();
    line_.expect_end();
    if (program_.size() > first) program_[first].comment = line.source();
  }

  Program finish() {
    if (program_.size() > capacity) throw std::runtime_error{"the program does not fit its memory"};
    for (const auto& [address, label] : jumps_) {
      if (!labels_.contains(label)) throw std::runtime_error{"there is no label '" + label + "'"};
      program_[address].argument = labels_.at(label);
    }
    return program_;
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw line_.error(message); }

  std::string next() { return line_.take().text; }
  bool sees(const Words& words) const { return words.contains(line_.peek()); }
  int one_of(const Words& words) {
    const std::string word = next();
    if (!words.contains(word)) fail("'" + word + "' is not known here");
    return words.at(word);
  }

  void statement() {
    if (line_.peek(1) == ":") {
      if (!labels_.emplace(next(), program_.size()).second) fail("the label is already in use");
      line_.expect(":");
      held_.reset();
    } else if (line_.accept("registers")) {
      while (!line_.done()) registers_.emplace(next(), registers_.size());
      if (registers_.size() > scratch) fail("there are too many registers");
    } else if (line_.accept("goto")) {
      jump(code(Condition::always));
    } else if (line_.accept("if")) {
      branch();
    } else if (line_.accept("await") || line_.accept("pop")) {
      line_.expect("term");
      emit({line_.tokens().front().text == "await" ? Op::await : Op::pop});
    } else if (line_.accept("core")) {
      emit({Op::core, 0, 0, one_of(switches)});
    } else if (line_.accept("respond")) {
      emit({Op::respond, 0, 0, one_of(responses)});
    } else if (line_.accept("give")) {
      const int coordinate = one_of(outputs);
      line_.expect("=");
      sum();
      emit({Op::to_polynomial});
      emit({Op::give, 0, 0, coordinate});
    } else {
      assignment();
    }
  }

  void assignment() {
    const int target = one_of(registers_);
    line_.expect("=");
    if (line_.accept("take")) {
      emit({Op::to_normal, 0, 0, one_of(inputs)});
    } else if (line_.accept("invert")) {
      invert(one_of(registers_));
    } else {
      sum();
    }
    emit({Op::store, 0, target});
  }

  void branch() {
    int condition = 0;
    if (sees(flags)) {
      condition = one_of(flags);
    } else {
      sum();
      condition = one_of(comparisons);
      line_.expect("0");
    }
    line_.expect("goto");
    jump(condition);
  }

  void jump(int condition) {
    jumps_.emplace(program_.size(), next());
    emit({Op::jump, condition});
  }

  // Leaves the value in the accumulator.
  void sum() {
    if (line_.accept("(")) {
      sum();
      line_.expect(")");
    } else {
      operand(Op::load);
    }
    while (line_.accept("*")) operand(Op::multiply);
    while (line_.accept("+")) operand(Op::add);
  }

  void operand(Op op) {
    if (sees(special_operands)) return emit({op, one_of(special_operands)});
    const int reg = one_of(registers_);
    const bool squared = line_.accept("^");
    if (squared) line_.expect("2");
    read(op, reg, squared ? 1 : 0);
  }

  // With t(e) = a^(2^e − 1): t(2e) = t(e)·t(e)^(2^e), t(e + 1) = t(e)·a^(2^e), 1/a = t(m − 1)².
  void invert(int reg) {
    const auto goal = static_cast<unsigned>(m_ - 1);
    read(Op::load, reg, 0);
    int e = 1;
    for (unsigned bit = std::bit_floor(goal) >> 1; bit != 0; bit >>= 1) {
      if (e > 1) emit({Op::store, 0, scratch});
      read(Op::multiply, e > 1 ? scratch : reg, e);
      e *= 2;
      if ((goal & bit) != 0) read(Op::multiply, reg, e++);
    }
    emit({Op::store, 0, scratch});
    read(Op::load, scratch, 1);
  }

  void read(Op op, int reg, int squarings) {
    if (op == Op::load && squarings == 0 && held_ == reg) return;
    // An instruction reads its operand while the one before it is executed.
    if (!program_.empty() && program_.back().op == Op::store && program_.back().reg == reg) {
      emit({Op::nothing});
    }
    emit({op, code(Source::named), reg, squarings});
  }

  void emit(const Instruction& instruction) {
    program_.push_back(instruction);
    if (instruction.op == Op::store) {
      held_ = instruction.reg;
    } else if (instruction.op != Op::jump && instruction.op != Op::pop) {
      held_.reset();
    }
  }

  int m_;
  Program program_;
  Words registers_;
  Words labels_;
  std::map<size_t, std::string> jumps_;
  std::optional<int> held_;  // the register that the accumulator is known to equal
  Line line_{"", ""};
};

}  // namespace

Program assemble(const SourceFile& source, int m) {
  Assembler assembler{m};
  for (const Line& line : read_lines({source})) assembler.add_line(line);
  return assembler.finish();
}

}  // namespace ucode::koblitz
