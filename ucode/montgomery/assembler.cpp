#include "ucode/montgomery/assembler.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "ucode/montgomery/formula.h"
#include "ucode/montgomery/interlock.h"
#include "ucode/montgomery/schedule.h"

namespace ucode::montgomery {

namespace {

// Each word's position is its code.
const std::vector<std::string> conditions{
    "always",      "carry",          "no_carry",      "index_zero", "index_nonzero",
    "more_digits", "no_more_digits", "r_bit_clear",   "mod_empty",  "mod_too_long",
    "exp_misfit",  "prime_misfit",   "curve_too_long"};
const std::vector<std::string> lengths{"mod_bytes", "exp_bytes", "prime_bytes", "twice_mod_bytes"};
const std::vector<std::string> statuses{
    "ok",          "out_of_range", "not_on_curve", "not_in_subgroup",
    "bad_modulus", "unsupported",  "bad_input"};
constexpr int max_argument = 15;

class Assembler {
 public:
  explicit Assembler(Format format) : format_{std::move(format)} {
    program_.assign(operation_count, {refusal(), "refuse unsupported"});
  }

  void add(Line line) {
    if (!declaration(line) && !heading(line)) {
      if (const auto op = control(line)) {
        end_block();
        program_.push_back({*op, line.text()});
      } else {
        for (const auto& step : translate_formula(line, variables_)) {
          block_.push_back({step, line.text()});
        }
      }
    }
    line.expect_end();
  }

  std::string rom() {
    end_block();
    const int address_bits = format_.address_bits(), instruction_bits = format_.instruction_bits();
    if (program_.size() > 1U << address_bits) {
      throw std::runtime_error{"the ROM is full: raise ROM_ADDRESS_BITS in pk_mont_sequencer.v"};
    }
    for (const auto& routine : calls_) check_calls(routine.first, 0);
    check_targets();
    set_distances(program_, labels_);

    std::string rows;
    for (size_t address = 0; address < program_.size(); ++address) {
      const Instruction& instruction = program_[address];
      rows += notes_[address];
      rows += fmt::format("        {}'d{}: instruction <= {}'h{:013x};  // {}\n", address_bits,
                          address, instruction_bits, code(address), instruction.comment);
    }
    return fmt::format(
        R"(// The Montgomery engine's microprograms, from ucode/montgomery/*.uc. Latency: one cycle.
`default_nettype none

module pk_mont_rom (
    input  wire        clk,
    input  wire        enable,
    input  wire [{:2}:0] address,
    output reg  [{}:0] instruction
);
  always @(posedge clk) begin
    if (enable) begin
      case (address)
{}        default: instruction <= {}'h{:013x};  // refuse unsupported
      endcase
    end
  end
endmodule

`default_nettype wire
)",
        address_bits - 1, instruction_bits - 1, rows, instruction_bits,
        format_.encode(refusal(), 0, 0));
  }

 private:
  static Control refusal() {
    return {.opcode = Opcode::finish, .argument = Line{"", "unsupported"}.choice(statuses)};
  }

  bool declaration(Line& line) {
    static const std::map<std::string, int> units{
        {"short", 1}, {"long", long_units}, {"double", 2 * long_units}};
    if (units.contains(line.peek())) {
      const int size = units.at(line.take().text);
      if (program_.size() > operation_count) throw line.error("declarations come first");
      while (!line.done()) variables_.declare(line, size);
    } else if (line.accept("table")) {
      const int first = first_table_unit + table_units * line.number(1);
      for (int part = 0; part < long_units && !line.done(); ++part) {
        variables_.declare_at(line, first + part);
      }
    } else if (line.accept("slot")) {
      const int slot = line.number(max_argument);
      while (!line.done()) slots_[line.take().text] = slot;
    } else {
      return false;
    }
    return true;
  }

  // `operation N NAME`, `routine NAME` or `LABEL:`
  bool heading(Line& line) {
    const bool operation = line.accept("operation");
    std::string label;
    if (operation || line.accept("routine")) {
      end_block();
      const int number = operation ? line.number(operation_count - 1) : 0;
      label = routine_ = line.take().text;
      short_numbers_ = line.accept("short");
      if (operation) program_[number] = {Control{.target = label}, label};
      notes_[program_.size()] += "        // " + label + "\n";
    } else if (line.peek(1) == ":") {
      end_block();
      label = local_label(line.take());
      line.expect(":");
    } else {
      return false;
    }
    if (!labels_.emplace(label, program_.size()).second) throw line.error("the name is taken");
    return true;
  }

  std::string local_label(const Token& name) const {
    return fmt::format("{}.{}.{}", routine_, name.scope, name.text);
  }

  std::optional<Control> control(Line& line) {
    if (line.accept("jump")) return conditional({.target = local_label(line.take())}, line);
    if (line.accept("call")) {
      calls_[routine_].insert(line.peek());
      return Control{.opcode = Opcode::call, .target = line.take().text};
    }
    if (line.accept("return")) return conditional({.opcode = Opcode::return_}, line);
    if (line.accept("refuse")) {
      return conditional({.opcode = Opcode::finish, .argument = line.choice(statuses)}, line);
    }
    if (line.accept("finish")) {
      const int argument = line.accept("infinity_if_carry") ? infinity_if_carry : 0;
      return Control{.opcode = Opcode::finish, .argument = argument, .drain = true};
    }
    if (line.accept("length")) {
      return Control{.opcode = Opcode::length, .argument = line.choice(lengths), .drain = true};
    }
    if (line.accept("load")) return move(Opcode::load, "from", line);
    if (line.accept("store")) return move(Opcode::store, "to", line);
    if (line.accept("erase")) return Control{.opcode = Opcode::erase, .drain = true};
    if (line.accept("scan"))
      return Control{.opcode = Opcode::scan, .argument = line.choice(lengths)};
    if (line.accept("advance")) {
      return Control{.opcode = Opcode::advance, .argument = line.number(max_argument)};
    }
    if (line.accept("fetch")) {
      const int argument = line.choice({"nibble", "second_nibble", "bit"});
      return Control{.opcode = Opcode::fetch, .argument = argument, .slot = slot(line)};
    }
    if (line.accept("index")) {
      const int sign = line.choice({"-", "=", "+"}) - 1;
      if (sign != 0) line.expect("=");
      const int value = line.number(max_argument);
      if (sign == 0) return Control{.opcode = Opcode::set_index, .argument = value};
      return Control{.opcode = Opcode::add_index, .argument = sign * value & max_argument};
    }
    return std::nullopt;
  }

  static Control conditional(Control op, Line& line) {
    if (line.accept("if")) op.condition = static_cast<Condition>(line.choice(conditions));
    op.drain = op.condition == Condition::carry || op.condition == Condition::no_carry;
    return op;
  }

  // load NAME from SLOT LENGTH, store NAME to SLOT LENGTH
  Control move(Opcode opcode, const std::string& preposition, Line& line) const {
    const Variable variable = variables_.read(line.take(), line);
    if (variable.place.temporary) throw line.error("only a global can be moved");
    line.expect(preposition);
    Control op{.opcode = opcode, .slot = slot(line), .unit = variable.place.unit(), .drain = true};
    op.argument = line.choice(lengths) + (variable.wide ? double_length : 0);
    return op;
  }

  int slot(Line& line) const {
    const auto found = slots_.find(line.take().text);
    if (found == slots_.end()) throw line.error("no such slot");
    return found->second;
  }

  void end_block() {
    if (block_.empty()) return;
    const auto block = schedule(block_, short_numbers_, variables_.first_free_unit());
    if (block.instructions.size() > 6) {
      notes_[program_.size()] +=
          fmt::format("        // {} beats in {} cycles, at {} bits on fast\n", block.beats,
                      block.cycles, short_numbers_ ? 256 : 1024);
    }
    program_.insert(program_.end(), block.instructions.begin(), block.instructions.end());
    block_.clear();
    variables_.end_block();
  }

  void check_calls(const std::string& routine, int depth) const {
    if (depth > stack_depth) throw std::runtime_error{"calls nest too deeply at " + routine};
    if (!calls_.contains(routine)) return;
    for (const auto& callee : calls_.at(routine)) check_calls(callee, depth + 1);
  }

  void check_targets() const {
    for (const Instruction& instruction : program_) {
      const auto* op = std::get_if<Control>(&instruction.action);
      if (op != nullptr && !op->target.empty() && !labels_.contains(op->target)) {
        throw std::runtime_error{"no such label in `" + instruction.comment + "`"};
      }
    }
  }

  uint64_t code(size_t address) const {
    const Instruction& instruction = program_[address];
    if (const auto* op = std::get_if<Arithmetic>(&instruction.action)) return format_.encode(*op);
    const auto& op = std::get<Control>(instruction.action);
    if (op.target.empty()) return format_.encode(op, 0, 0);
    return format_.encode(op, labels_.at(op.target), op.opcode == Opcode::call ? address + 1 : 0);
  }

  Format format_;
  Variables variables_;
  std::vector<Instruction> program_, block_;
  std::map<std::string, int> slots_, labels_;
  std::map<std::string, std::set<std::string>> calls_;
  std::map<size_t, std::string> notes_;  // comment lines, by the address that follows them
  std::string routine_;
  bool short_numbers_ = false;
};

}  // namespace

std::vector<SourceFile> read_programs() {
  std::vector<SourceFile> files;
  for (const std::string name : {"memory", "modular", "rsa", "curves"}) {
    files.push_back(read_source("ucode/montgomery/" + name + ".uc"));
  }
  return files;
}

std::string assemble(const std::vector<SourceFile>& files, const Format& format) {
  Assembler assembler{format};
  for (const Line& line : read_lines(files)) assembler.add(line);
  return assembler.rom();
}

}  // namespace ucode::montgomery
