#include "ucode/montgomery/assembler.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "ucode/montgomery/control.h"
#include "ucode/montgomery/formula.h"
#include "ucode/montgomery/interlock.h"
#include "ucode/montgomery/schedule.h"

namespace ucode::montgomery {

namespace {

constexpr int max_slot = 15, max_context = 15, max_constant = 15, max_selector = 6;

// What may follow a routine's name. On `fast` a word has 256 bits and more, and on `lean` a third.
const std::map<std::string, Tuning> tunings{
    {"", {.lengths = {{4, 4}}}},
    {"short", {.lengths = {{1, 3}, {2, 1}}, .short_numbers = true}},
    {"one_word", {.lengths = {{1, 4}}, .short_numbers = true}},
    {"many_words", {.lengths = {{2, 2}, {3, 1}}, .short_numbers = true}},
    {"folded", {.lengths = {{1, 4}}, .short_numbers = true}},
    {"folded_25519", {.lengths = {{1, 4}}, .short_numbers = true}}};
const std::map<std::string, Prime> primes{{"folded", Prime::p256}, {"folded_25519", Prime::p25519}};

class Assembler {
 public:
  explicit Assembler(Format format) : format_{std::move(format)} {
    program_.assign(operation_count, {unsupported(), "refuse unsupported"});
  }

  void add(Line line) {
    if (line.accept("second_page")) {
      if (first_page_end_ != 0) throw line.error("there are only two pages");
      start_second_page();
    } else if (!declaration(line) && !heading(line)) {
      if (const auto op = translate_control(line, variables_, names_)) {
        end_block();
        if (first_page_end_ == 0 &&
            (op->stretch != Stretch::none || op->condition >= Condition::unblindable)) {
          throw line.error("only the second page has that");
        }
        if (!op->target.empty()) {
          branches_.push_back({program_.size(), routine_, local_label(line.tokens()[1])});
        }
        program_.push_back({*op, line.text()});
      } else {
        const auto steps = primes.contains(kind_)
                               ? translate_folded(line, variables_, primes.at(kind_))
                               : translate_formula(line, variables_);
        for (const auto& step : steps) block_.push_back({step, line.text()});
      }
    }
    line.expect_end();
  }

  Roms roms() {
    end_block();
    if (first_page_end_ == 0) start_second_page();
    if (program_.size() > second_page() + (1U << second_page_bits)) {
      throw std::runtime_error{"the second page is full"};
    }
    resolve_targets();
    for (const auto& routine : leads_to_) check_calls(routine.first, 0, 0);
    set_distances(program_, labels_);
    return {rom("pk_mont_rom", "microprograms", format_.address_bits(), 0, first_page_end_),
            rom("pk_mont_blinding_rom", "blinded operations", second_page_bits, second_page(),
                program_.size())};
  }

 private:
  struct Branch {
    size_t address;
    std::string routine;
    std::string local;  // what its target is called if that is a label of the routine
  };

  size_t second_page() const { return size_t{1} << format_.address_bits(); }

  // An operation that has no blinded form goes on to its plain one.
  void start_second_page() {
    end_block();
    if (program_.size() > second_page()) {
      throw std::runtime_error{"the ROM is full: raise ROM_ADDRESS_BITS in pk_mont_sequencer.v"};
    }
    first_page_end_ = program_.size();
    program_.resize(second_page(), {unsupported(), ""});
    for (int number = 0; number < operation_count; ++number) {
      const std::string label = fmt::format("plain {}", number);
      labels_.emplace(label, number);
      program_.push_back({Control{.target = label}, label});
    }
  }

  std::string rom(const char* module, const char* contents, int address_bits, size_t first,
                  size_t end) {
    const int instruction_bits = format_.instruction_bits();
    std::string rows;
    for (size_t address = first; address < end; ++address) {
      rows += notes_[address];
      rows +=
          fmt::format("        {}'d{}: instruction <= {}'h{:014x};  // {}\n", address_bits,
                      address - first, instruction_bits, code(address), program_[address].comment);
    }
    return fmt::format(
        R"(// The Montgomery engine's {}, from ucode/montgomery/*.uc. Latency: one cycle.
`default_nettype none

module {} (
    input  wire        clk,
    input  wire        enable,
    input  wire [{:2}:0] address,
    output reg  [{}:0] instruction
);
  always @(posedge clk) begin
    if (enable) begin
      case (address)
{}        default: instruction <= {}'h{:014x};  // refuse unsupported
      endcase
    end
  end
endmodule

`default_nettype wire
)",
        contents, module, address_bits - 1, instruction_bits - 1, rows, instruction_bits,
        format_.encode(unsupported(), 0, 0));
  }

  bool declaration(Line& line) {
    const bool kept = line.accept("kept"), is_short = line.accept("short");
    const bool wide = line.accept("double");
    if (kept || is_short || wide || line.peek() == "long") {
      if (!is_short && !wide) line.expect("long");
      if (program_.size() > operation_count) throw line.error("declarations come first");
      while (!line.done()) variables_.declare(line, {is_short, wide}, kept);
    } else if (line.accept("table")) {
      const int first = first_table_unit + table_units * line.number(1);
      for (int part = 0; part < long_units && !line.done(); ++part) {
        variables_.declare_at(line, first + part);
      }
    } else if (line.accept("comb")) {
      const int comb = line.accept("second") ? second_comb : 0;
      variables_.declare_comb(line, comb + line.number(max_selector));
    } else if (line.accept("within")) {
      variables_.declare_within(line);
    } else if (line.accept("constant")) {
      int constant = line.number(max_constant);
      while (!line.done() && constant <= max_constant)
        names_.constants[line.take().text] = constant++;
    } else if (line.accept("slot")) {
      const int slot = line.number(max_slot);
      while (!line.done()) names_.slots[line.take().text] = slot;
    } else if (line.accept("context")) {
      const int context = line.number(max_context);
      names_.contexts[line.take().text] = context;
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
      kind_ = line.done() ? "" : line.take().text;
      if (!tunings.contains(kind_)) throw line.error("no such kind of routine");
      repeats_ = false;
      const size_t page = first_page_end_ == 0 ? 0 : second_page();
      if (operation) program_[page + number] = {Control{.target = label}, label};
      notes_[program_.size()] += "        // " + label + "\n";
    } else if (line.peek(1) == ":") {
      end_block();
      label = local_label(line.take());
      line.expect(":");
      repeats_ = line.accept("repeats");
    } else {
      return false;
    }
    if (!labels_.emplace(label, program_.size()).second) throw line.error("the name is taken");
    return true;
  }

  std::string local_label(const Token& name) const {
    return fmt::format("{}.{}.{}", routine_, name.scope, name.text);
  }

  void end_block() {
    if (block_.empty()) return;
    Tuning tuning = tunings.at(kind_);
    tuning.repeats = std::exchange(repeats_, false);
    const auto block = schedule(block_, tuning, variables_.free_units());
    if (block.instructions.size() > 6) {
      notes_[program_.size()] += fmt::format("        // {} beats in {} cycles, at n = {}\n",
                                             block.beats, block.cycles, tuning.lengths[0].words);
    }
    program_.insert(program_.end(), block.instructions.begin(), block.instructions.end());
    block_.clear();
    variables_.end_block();
  }

  // A label of the routine's own comes before another routine's name. The way to the first page
  // waits for all arithmetic, so that page is the same with and without the second.
  void resolve_targets() {
    for (const auto& [address, routine, local] : branches_) {
      auto& op = std::get<Control>(program_[address].action);
      if (op.opcode == Opcode::jump && labels_.contains(local)) {
        op.target = local;
      } else if (labels_.contains(op.target)) {
        leads_to_[routine].emplace(op.target, op.opcode == Opcode::call);
      } else {
        throw std::runtime_error{"no such label in `" + program_[address].comment + "`"};
      }
      const bool from_second = address >= second_page();
      const bool to_second = std::cmp_greater_equal(labels_.at(op.target), second_page());
      if (to_second && !from_second) throw std::runtime_error{op.target + " is on the second page"};
      if (from_second && !to_second) op.drain = true;
    }
  }

  void check_calls(const std::string& routine, int calls, size_t steps) const {
    if (calls > stack_depth) throw std::runtime_error{"calls nest too deeply at " + routine};
    if (!leads_to_.contains(routine) || steps > labels_.size() + stack_depth) return;
    for (const auto& [next, is_call] : leads_to_.at(routine)) {
      check_calls(next, calls + (is_call ? 1 : 0), steps + 1);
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
  Names names_;
  std::map<std::string, int> labels_;
  std::vector<Branch> branches_;
  // The routines that each one jumps to or, with true, calls.
  std::map<std::string, std::set<std::pair<std::string, bool>>> leads_to_;
  std::map<size_t, std::string> notes_;  // comment lines, by the address that follows them
  std::string routine_, kind_;
  size_t first_page_end_ = 0;  // 0 while that page is being written
  bool repeats_ = false;       // the next block does
};

}  // namespace

std::vector<SourceFile> read_programs() {
  std::vector<SourceFile> files;
  for (const std::string name :
       {"memory", "modular", "rsa", "inverse", "points", "multiply", "curves", "ecdsa",
        "decompress", "field25519", "edwards", "x25519", "ed25519", "blinding", "blinded_rsa",
        "blinded_curves", "blinded_25519"}) {
    files.push_back(read_source("ucode/montgomery/" + name + ".uc"));
  }
  return files;
}

Roms assemble(const std::vector<SourceFile>& files, const Format& format) {
  Assembler assembler{format};
  for (const Line& line : read_lines(files)) assembler.add(line);
  return assembler.roms();
}

}  // namespace ucode::montgomery
