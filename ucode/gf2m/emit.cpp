#include "ucode/gf2m/emit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "ucode/common/lut_rom.h"

namespace ucode::gf2m {

namespace {

int bits_to_count(size_t things) { return std::max<int>(1, std::bit_width(things - 1)); }

int rom_bits(const Microcode& build) {
  size_t words = 0;
  for (const auto& routine : build.routines) words += routine.words.size();
  return bits_to_count(words);
}

std::string notes(const Word& word) {
  const auto or_idle = [](const std::string& note) { return note.empty() ? "-" : note; };
  return fmt::format("{:<36} {}", or_idle(word.notes[0]), or_idle(word.notes[1]));
}

// "10110" as "5'h16".
std::string literal(std::string bits) {
  std::string text = fmt::format("{}'h", bits.size());
  bits.insert(0, (4 - bits.size() % 4) % 4, '0');
  for (size_t i = 0; i < bits.size(); i += 4) {
    text += fmt::format("{:x}", std::stoi(bits.substr(i, 4), nullptr, 2));
  }
  return text;
}

// The fields of a ROM word, which are the same for all builds.
struct Layout {
  Layout(const Program& program, const std::vector<Microcode>& builds)
      : flags{static_cast<int>(program.flags.size())}, input{bits_to_count(program.inputs.size())} {
    for (const Microcode& build : builds) {
      address = std::max(address, bits_to_count(std::max(1, build.registers)));
    }
  }

  int control() const { return flags + input + 4 + 2 * (1 + address) + 5 * (3 + address); }

  // In the order of the concatenation in the module's text.
  std::string encode(const Word& word, bool last, int select) const {
    std::string bits;
    const auto put = [&](unsigned value, int width) {
      if (width > 0) bits += fmt::format("{:0{}b}", value, width);
    };
    put(last ? 1 : 0, 1);
    put(word.flag ? 1U << *word.flag : 0, flags);
    put(word.input.value_or(0), input);
    put(word.input ? 1 : 0, 1);
    put(word.power, 2);
    put(word.multiply ? 1 : 0, 1);
    for (const auto& store : word.stores) put(store ? 1U << address | *store : 0, 1 + address);
    const auto& operands = word.operands.at(select);
    for (auto read = operands.rbegin(); read != operands.rend(); ++read) {
      put(*read ? 4 | static_cast<unsigned>((*read)->source) : 0, 3);
      put(*read ? (*read)->address : 0, address);
    }
    return bits;
  }

  int flags, input, address = 1;
};

// The bits of a word that `select` may change, as a string like the word's.
std::string chosen_bits(const Microcode& build, const Layout& layout) {
  std::string chosen(layout.control() + 1, '0');
  for (const auto& routine : build.routines) {
    for (const Word& word : routine.words) {
      const std::string one = layout.encode(word, false, 0), other = layout.encode(word, false, 1);
      for (size_t i = 0; i < chosen.size(); ++i) {
        if (one[i] != other[i]) chosen[i] = '1';
      }
    }
  }
  return chosen;
}

// Above each word, the ROM has those of its bits again that differ for `select`.
std::string rom_verilog(const Microcode& build, const Layout& layout) {
  const std::string chosen = chosen_bits(build, layout);
  std::string entry;
  std::vector<RomRow> rows;
  for (const auto& [name, words] : build.routines) {
    const size_t first = rows.size();
    if (first > 0) entry += fmt::format("next_{} ? {}'d{} : ", name, rom_bits(build), first);
    for (const Word& word : words) {
      const std::string other = layout.encode(word, false, 1);
      std::string bits;
      for (size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i] == '1') bits += other[i];
      }
      rows.push_back({literal(bits + layout.encode(word, &word == &words.back(), 0)), notes(word)});
    }
    rows[first].heading = name;
  }

  const int width = layout.control() + 1 + static_cast<int>(std::ranges::count(chosen, '1'));
  std::string runs;  // of the word for `select`
  int top = layout.control(), spare = width;
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i] == '0') continue;
    const int bit = layout.control() - static_cast<int>(i);
    if (top > bit) runs += fmt::format("stored[{}:{}], ", top, bit + 1);
    runs += fmt::format("stored[{}], ", --spare);
    top = bit - 1;
  }
  if (top >= 0) runs += fmt::format("stored[{}:0], ", top);
  runs.resize(runs.size() - 2);

  return fmt::format(R"(if (M == {0}) begin : g_{0}
      wire [{1}:0] stored;
      assign entry = {2}{3}'d0;
      assign rom_word = {4}stored[CONTROL_BITS:0];
{5}    end else )",
                     build.machine.m, width - 1, entry, rom_bits(build),
                     spare < width ? "select ? {" + runs + "}\n          : " : "",
                     lut_rom("rom_address", "stored", width, rows));
}

// "M == 163 ? 3 : M == 233 ? 4 : 5"
std::string by_field(const std::vector<Microcode>& builds,
                     const std::function<int(const Microcode&)>& value) {
  std::string text;
  const int otherwise = value(builds.back());
  for (const Microcode& build : builds) {
    if (value(build) == otherwise) continue;
    text += fmt::format("M == {} ? {} : ", build.machine.m, value(build));
  }
  return text + std::to_string(otherwise);
}

constexpr const char* module_text =
    R"(// {source} on pk_gf2m_datapath.
//
// `start` runs a routine from the next cycle on: the one whose next_* was high a cycle before the
// start, or else the first. `last` marks the routine's last cycle, and the next start must wait for
// it. From the cycle after that, the flags and the outputs hold until a routine changes them.
// `input_word` answers `input_index` within the cycle; from 0, the inputs are {inputs}.
{select_note}//
// Beside each word stands what the multiplier and the linear unit begin in its cycle.
`default_nettype none

module {name} #(
    parameter integer M    = {default_m},
    parameter integer LEND = 0  // 1 lets `borrow` work
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,
{start_ports}    output wire         last,
    output wire [  {input_top}:0] input_index,
    input  wire [M-1:0] input_word,
{flag_ports}    output wire [M-1:0] first_output,
    output wire [M-1:0] second_output,
    output wire         multiplying,
    input  wire         borrow,
    input  wire [  1:0] borrow_source,
    input  wire [M-1:0] borrow_a,
    input  wire [M-1:0] borrow_late,
    input  wire [M-1:0] borrow_b,
    input  wire         borrow_addend,
    input  wire [M-1:0] borrow_c,
    output wire [M-1:0] multiplier_a,
    output wire [M-1:0] multiplier_b,
    output wire [M-1:0] product
);
  localparam integer ADDRESS_BITS = {address_bits}, CONTROL_BITS = {control_bits};
  localparam integer ROM_BITS = {rom_bits};

  wire [ROM_BITS-1:0] entry, rom_address;
  wire [CONTROL_BITS:0] rom_word;
  wire [5*(ADDRESS_BITS+3)-1:0] operands;
  wire [ADDRESS_BITS-1:0] product_address, linear_address;
  wire [1:0] power;
  wire busy, use_input, multiply, store_product, store_linear, u_is_zero;
{flag_wires}
  pk_sequencer #(
      .ADDRESS_BITS(ROM_BITS),
      .CONTROL_BITS(CONTROL_BITS),
      .EARLY_ENTRY (1)
  ) sequencer (
      .clk(clk), .rst(rst), .start(start), .entry(entry),
      .rom_address(rom_address), .rom_word(rom_word), .busy(busy), .last(last),
      .control({{{flag_fields}input_index, use_input, power, multiply,
                store_product, product_address, store_linear, linear_address, operands}})
  );

  pk_gf2m_datapath #(
      .M(M),
      .LATENCY({latency}),
      .PASSES({passes}),
      .LEND(LEND),
      .POWER2({power2}),
      .POWER3({power3}),
      .ADDRESS_BITS(ADDRESS_BITS)
  ) datapath (
      .clk(clk), .operands(operands), .use_input(use_input), .power(power),
      .multiply(multiply), .multiplying(multiplying),
      .store_product(store_product), .product_address(product_address),
      .store_linear(store_linear), .linear_address(linear_address),
      .hold(!busy), .input_word(input_word),
      .u(first_output), .v(second_output), .u_is_zero(u_is_zero),
      .borrow(borrow), .borrow_source(borrow_source), .borrow_a(borrow_a),
      .borrow_late(borrow_late), .borrow_b(borrow_b), .borrow_addend(borrow_addend),
      .borrow_c(borrow_c),
      .a(multiplier_a), .b(multiplier_b), .product(product)
  );

{flag_logic}
  generate
    {roms}begin : g_check
      ERROR_{name}_M_has_no_program error ();
    end
  endgenerate
endmodule

`default_nettype wire
)";

}  // namespace

std::string processor_verilog(const std::string& name, const std::string& source_file,
                              const Program& program, const std::vector<Microcode>& builds) {
  const Layout layout{program, builds};
  std::string start_ports, flag_ports, flag_wires, flag_fields, flag_logic, roms;
  for (const ScheduledRoutine& routine : builds.front().routines) {
    if (&routine == &builds.front().routines.front()) continue;
    start_ports += fmt::format("    input  wire         next_{},\n", routine.name);
  }
  std::string select_note;
  if (!program.choices.empty()) {
    start_ports += "    input  wire         select,\n";
    select_note =
        "// `select` makes the program's choices, and must hold from a routine's first cycle to "
        "its last.\n";
  }
  for (const auto& flag : program.flags) {
    flag_ports += fmt::format("    output reg          {},\n", flag);
    flag_wires += fmt::format("  wire test_{};\n", flag);
    flag_fields.insert(0, fmt::format("test_{}, ", flag));
    flag_logic += fmt::format("  always @(posedge clk) if (test_{0}) {0} <= u_is_zero;\n", flag);
  }
  for (const Microcode& build : builds) roms += rom_verilog(build, layout);
  const auto power = [&](int i) {
    return by_field(builds, [i](const Microcode& build) { return build.machine.powers.at(i); });
  };

  using fmt::arg;
  return fmt::format(
      fmt::runtime(module_text), arg("name", name), arg("source", source_file),
      arg("inputs", fmt::format("{}", fmt::join(program.inputs, ", "))),
      arg("default_m", builds.front().machine.m), arg("start_ports", start_ports),
      arg("input_top", layout.input - 1), arg("flag_ports", flag_ports),
      arg("flag_wires", flag_wires), arg("flag_fields", flag_fields), arg("flag_logic", flag_logic),
      arg("address_bits", layout.address), arg("rom_bits", by_field(builds, rom_bits)),
      arg("control_bits", layout.control()),
      arg("latency", by_field(builds, [](const Microcode& one) { return one.machine.latency; })),
      arg("passes", by_field(builds, [](const Microcode& one) { return one.machine.passes; })),
      arg("select_note", select_note), arg("power2", power(1)), arg("power3", power(2)),
      arg("roms", roms));
}

std::string listing(const std::string& title, const Microcode& microcode) {
  std::string text;
  for (const ScheduledRoutine& routine : microcode.routines) {
    const auto& words = routine.words;
    const auto idle = [&](int unit) {
      return std::count_if(words.begin(), words.end(),
                           [&](const Word& word) { return word.notes.at(unit).empty(); });
    };
    text +=
        fmt::format("{}, GF(2^{}), {}: {} cycles; no product begins in {}, no sum or power in {}\n",
                    title, microcode.machine.m, routine.name, words.size(), idle(0), idle(1));
    for (size_t i = 0; i < words.size(); ++i)
      text += fmt::format("{:>5}  {}\n", i, notes(words[i]));
  }
  return text;
}

}  // namespace ucode::gf2m
