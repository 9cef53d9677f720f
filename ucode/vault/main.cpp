// Assembles ucode/vault/vault.uc into the vault's ROM, below the directory given. Run it from the
// project's root. docs/microcode.md has the language.
#include <fmt/format.h>

#include <bit>
#include <iostream>
#include <map>

#include "ucode/common/output.h"
#include "ucode/common/source.h"
#include "ucode/vault/instruction.h"

namespace {

using namespace ucode;
using namespace ucode::vault;

// Each word's position is its code.
const std::vector<std::string> sources{"work",   "record",  "zero",     "result",
                                       "secret", "entropy", "constant", "registers"};
const std::vector<std::string> destinations{"work",   "record", "montgomery", "hash",
                                            "ladder", "sum",    "receipt",    "registers"};
const std::vector<std::string> engines{"montgomery", "hash", "ladder"};
const std::vector<std::string> conditions{
    "always",       "uses",         "shows",      "creates", "derives", "bad_use",
    "first_pass",   "second_pass",  "gathering",  "entropy", "differs", "infinity",
    "binary",       "cofactor",     "ed25519",    "x25519",  "bad_dom", "not_field",
    "not_32_bytes", "curve_misfit", "rsa_misfit", "checks",  "rsa"};
const std::map<std::string, int> codes{
    {"out_of_range", 1}, {"not_in_subgroup", 3}, {"unsupported", 5}, {"bad_input", 6},
    {"sealed", 10},      {"no_entropy", 11},     {"fault", 12},      {"locked", 13}};
constexpr int last_address = 2047, last_operation = 31;

class Assembler {
 public:
  Assembler() { program_.assign(operation_count, {unsupported(), "refuse unsupported"}); }

  void add(Line line) {
    if (line.accept("place")) {
      declare_place(line);
    } else if (line.accept("request")) {
      const std::string name = line.take().text;
      const int engine = 1 << line.choice(engines);
      requests_[name] = field::engine(engine) | field::operation(line.number(last_operation));
      if (line.accept("by_hash")) requests_[name] |= field::by_hash(1);
    } else if (line.accept("count")) {
      phase_ = static_cast<Phase>(line.choice({"operation", "nonce", "checks"}));
    } else if (line.accept("operation")) {
      const int number = line.number(last_operation);
      routine_ = line.take().text;
      program_[number] = {field::opcode(Opcode::jump), routine_, routine_};
      phase_ = Phase::operation;
      define(routine_, line);
    } else if (line.accept("routine")) {
      routine_ = line.take().text;
      define(routine_, line);
    } else if (line.peek(1) == ":") {
      define(local(line.take()), line);
      line.expect(":");
    } else {
      program_.push_back({0, line.text()});
      program_.back().bits = translate(line, program_.back()) | field::phase(phase_);
    }
    line.expect_end();
  }

  std::string rom() const {
    if (program_.size() > 1U << address_bits) throw std::runtime_error{"the vault's ROM is full"};
    std::string rows;
    for (size_t address = 0; address < program_.size(); ++address) {
      const Instruction& instruction = program_[address];
      rows += fmt::format("      {}'d{}: instruction <= {};  // {}\n", address_bits, address,
                          spell(instruction.bits | field::target(target_of(instruction))),
                          instruction.comment);
    }
    return fmt::format(
        R"(// The vault's microprograms, from ucode/vault/*.uc. Latency: one cycle.
`default_nettype none

module pk_vault_rom (
    input  wire        clk,
    input  wire [{:2}:0] address,
    output reg  [{}:0] instruction
);
  always @(posedge clk) begin
    case (address)
{}      default: instruction <= {};  // refuse unsupported
    endcase
  end
endmodule

`default_nettype wire
)",
        address_bits - 1, instruction_bits - 1, rows, spell(unsupported()));
  }

 private:
  struct Instruction {
    uint64_t bits;
    std::string comment;
    std::string target{}, local_target{};
  };
  struct Place {
    std::string space;
    int address;
  };

  static uint64_t unsupported() {
    return field::opcode(Opcode::end) | field::code(codes.at("unsupported"));
  }

  static std::string spell(uint64_t bits) {
    return fmt::format("{}'h{:012x}", instruction_bits,
                       bits | field::parity(std::popcount(bits) % 2));
  }

  template <class Value>
  static const Value& look_up(const std::map<std::string, Value>& names, Line& line) {
    const std::string name = line.take().text;
    if (!names.contains(name)) throw line.error(name + " is not declared");
    return names.at(name);
  }

  static int length(Line& line) {
    if (line.at_number()) return line.number(mod_bytes - 1);
    return mod_bytes + line.choice({"mod_bytes", "exp_bytes", "prime_bytes", "blinded_bytes"});
  }

  static uint64_t condition(Line& line) {
    const bool unless = line.accept("unless");
    if (!unless && !line.accept("if")) return 0;
    return field::condition(line.choice(conditions)) | field::unless(unless);
  }

  // place SPACE [slot] NUMBER NAMES
  void declare_place(Line& line) {
    const std::string space = line.take().text;
    const int address = (line.accept("slot") ? slot_words : 1) * line.number(last_address);
    while (!line.done()) {
      if (!places_.emplace(line.take().text, Place{space, address}).second) {
        throw line.error("the name is taken");
      }
    }
  }

  // NAME, or NAME + WORDS
  uint64_t place(Line& line, const std::vector<std::string>& spaces, Field space, Field address) {
    const Place& place = look_up(places_, line);
    const int offset = line.accept("+") ? line.number(last_address) : 0;
    return space(Line{line.where(), place.space}.choice(spaces)) | address(place.address + offset);
  }

  uint64_t translate(Line& line, Instruction& instruction) {
    uint64_t bits = 0;
    if (line.accept("move")) {
      bits = field::opcode(Opcode::move) | field::length(length(line));
      bits |= place(line, sources, field::from, field::from_address);
      line.expect("to");
      return bits | place(line, destinations, field::to, field::to_address);
    }
    if (line.accept("run")) {
      bits = field::opcode(Opcode::run) | look_up(requests_, line);
      for (const Field lengths : {field::mod, field::exp, field::prime}) {
        if (!line.done() && line.peek() != "trusted") bits |= lengths(length(line));
      }
      return bits | field::trusted(line.accept("trusted"));
    }
    if (line.accept("jump")) {
      const Token name = line.take();
      instruction.target = name.text;
      instruction.local_target = local(name);
      return field::opcode(Opcode::jump) | condition(line);
    }
    if (line.accept("refuse")) {
      bits = field::code(look_up(codes, line));
    } else {
      line.expect("finish");
      if (line.accept("as")) {
        bits = field::outcome(1 + line.choice({"first_pass", "second_pass", "sealed"}));
      }
    }
    return bits | field::opcode(Opcode::end) | condition(line);
  }

  std::string local(const Token& name) const {
    return fmt::format("{}.{}.{}", routine_, name.scope, name.text);
  }

  void define(const std::string& label, const Line& line) {
    if (!labels_.emplace(label, program_.size()).second) throw line.error("the name is taken");
  }

  int target_of(const Instruction& instruction) const {
    if (instruction.target.empty()) return 0;
    for (const std::string& label : {instruction.local_target, instruction.target}) {
      if (labels_.contains(label)) return labels_.at(label);
    }
    throw std::runtime_error{"no such label in `" + instruction.comment + "`"};
  }

  std::vector<Instruction> program_;
  std::map<std::string, Place> places_;
  std::map<std::string, uint64_t> requests_;
  std::map<std::string, int> labels_;
  std::string routine_;
  Phase phase_ = Phase::operation;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: vault DIRECTORY"};
  Assembler assembler;
  for (const Line& line : read_lines({read_source("ucode/vault/vault.uc")})) assembler.add(line);
  write_generated(argv[1], "rtl/vault/pk_vault_rom.v", assembler.rom());
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
