#include "ucode/koblitz/fast/emit.h"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "ucode/common/lut_rom.h"
#include "ucode/koblitz/fast/wtnaf.h"
#include "ucode/koblitz/jtdfe_table.h"

namespace ucode::koblitz {
namespace {

constexpr int control_bits = 61;
constexpr const char* module_end = "endmodule\n\n`default_nettype wire\n";

// A ROM that is built of LUTs, with several of its cases on each line. Yosys reads the style here,
// and Vivado, which calls it "distributed", on the declaration of the ROM's output.
std::string rom(const std::string& address, const std::vector<std::string>& cases,
                const std::string& otherwise) {
  std::string text = fmt::format(
      "      always @* begin\n        (* rom_style = \"logic\" *)\n        case ({})", address);
  for (size_t i = 0; i < cases.size(); ++i) text += (i % 3 == 0 ? "\n          " : " ") + cases[i];
  return text + fmt::format("\n          default: {};\n        endcase\n      end\n", otherwise);
}

// The entry of one block. Its terms stay above its lowest column that is not zero, so that none
// falls below column 0 when the last block overhangs it. That makes no entry longer.
std::string block_entry(const std::vector<Table>& tables, unsigned p_row, unsigned q_row) {
  const int zeros = std::countr_zero(p_row | q_row);
  const int width = static_cast<int>(tables.size()) - zeros;
  std::string entry;
  const auto& terms = tables[width - 1][q_row >> zeros << width | p_row >> zeros];
  for (size_t slot = terms.size(); slot < 3; ++slot) entry += "_700";
  for (const Term& term : terms) {
    // The stored points have the conjugate μ − τ where the term has τ − μ.
    const bool negative = ((term.p != 0 ? term.p : term.q) < 0) != (term.b % 2 == 1);
    entry +=
        fmt::format("_{}{:02o}", term.a + zeros, (negative ? 32 : 0) + 4 * term.b + term.point());
  }
  if (terms.size() > 3) throw std::logic_error{"a JTDFE entry has too many terms"};
  return entry.substr(1);
}

}  // namespace

std::string microcode_verilog(const std::vector<Build>& builds) {
  std::string widths, branches;
  for (const Build& build : builds) {
    std::vector<RomRow> rows{{"62'h0000000000000000"}};
    std::vector<size_t> entries;
    for (const char* name : {"prepare", "add_term", "finish"}) {
      const Timetable& table = build.routines.at(name);
      entries.push_back(rows.size());
      auto words = table.words();
      words.back() |= std::uint64_t{1} << control_bits;
      for (const auto word : words) rows.push_back({fmt::format("62'h{:016x}", word)});
      rows[entries.back()].heading =
          fmt::format("{}: {} cycles, {} products", name, table.length(), table.products());
    }

    const std::string chosen =
        fmt::format("M == {} && RECODING == \"{}\"", build.m, build.recoding);
    widths += fmt::format("      {} ? {} :\n", chosen, std::bit_width(rows.size() - 1));
    branches += fmt::format("if ({}) begin : g_{}_{}\n", chosen, build.recoding, build.m);
    branches +=
        fmt::format("      assign ends = address_q == {} || address_q == {} || address_q == {};\n",
                    entries[1] - 2, entries[2] - 2, rows.size() - 2);
    branches += fmt::format("      assign entry = !routine[1] ? {} : !routine[0] ? {} : {};\n",
                            entries[0], entries[1], entries[2]);
    branches += lut_rom("address_q", "word", control_bits + 1, rows) + "    end else ";
  }

  return fmt::format(
      R"(// The routines of ucode/koblitz/fast, and their sequencer. `make koblitz-schedule` lists them.
//
// A routine may `start` while `free` is high. Its first word is the `control` of two cycles later, and
// follows the `last` word of the routine before without a gap. Between routines `control` is 0.
// pk_koblitz_datapath describes the word.
`default_nettype none

// Mapped by itself, its counter is as shallow as can be.
(* keep_hierarchy = "yes" *)
module pk_koblitz_microcode #(
    parameter integer        M        = 163,
    parameter         [39:0] RECODING = "jtdfe"
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        start,
    input  wire [ 1:0] routine,  // 1 prepare, 2 add_term, 3 finish
    output reg         free,
    output reg  [60:0] control,
    output reg         last
);
  localparam integer ADDRESS_BITS =
{}      1;

  reg [ADDRESS_BITS-1:0] address_q;
  wire [ADDRESS_BITS-1:0] entry;
  wire ends;  // the next word is its routine's last
  wire [61:0] word;

  always @(posedge clk) begin
    if (rst || (free && !start)) address_q <= 0;
    else address_q <= free ? entry : address_q + 1'b1;
    free <= rst || (free ? !start : ends);
  end

  always @(posedge clk) {{last, control}} <= rst ? 62'd0 : word;

  generate
    {}begin : g_check
      ERROR_pk_koblitz_fast_has_no_such_M_or_RECODING error ();
    end
  endgenerate
{})",
      widths, branches, module_end);
}

std::string blocks_verilog() {
  constexpr int window = 5, max_b = 4;
  const auto cases = [](int mu) {
    std::vector<Table> tables;
    for (int w = 1; w <= window; ++w) tables.push_back(search_table({mu, w, max_b, w - 1}));
    std::vector<RomRow> rows;
    for (unsigned block = 0; block < 3 * 256; ++block) {
      const unsigned top = block / 256 + 1;
      const unsigned p_row = top % 2 * 16 + block % 16, q_row = top / 2 * 16 + block / 16 % 16;
      rows.push_back({"27'o" + block_entry(tables, p_row, q_row)});
    }
    return lut_rom("block", "entry", 27, rows);
  };

  return fmt::format(
      R"(// JTDFE's look-up table for w = 5 and b <= 4: a shortest sum for each block whose top column is
// not zero. Combinational.
//
// An entry has three terms of three octal digits, the highest term last. The first digit is the
// term's column in the block, or 7 for no term. The other two are its point in the table of
// ucode/koblitz/fast/jtdfe.uc, plus 32 for a minus sign.
`default_nettype none

module pk_koblitz_blocks #(
    parameter integer A = 1  // of the curve
) (
    input  wire [ 9:0] block,  // the top column less 1, then Q's other four digits, then P's
    output wire [26:0] entry
);
  generate
    if (A == 1) begin : g_a_is_1
{}    end else begin : g_a_is_0
{}    end
  endgenerate
{})",
      cases(1), cases(-1), module_end);
}

std::string naf_moves_verilog() {
  const auto cases = [](int mu) {
    const NafMachine machine = naf_machine(mu);
    if (machine.size() > 64 || longest_flush(machine) > 4) {
      throw std::logic_error{"the NAF's machine does not fit pk_koblitz_columns"};
    }
    std::vector<std::string> lines;
    for (const auto& moves : machine) {
      for (const NafMove& move : moves) {
        lines.push_back(fmt::format("{:3}: move = 12'b{:06b}_{:d}_{:03b}_{:02b};", lines.size(),
                                    move.next, move.negative, move.multiple, move.nonzero));
      }
    }
    return rom("situation", lines, "move = 0");
  };

  return fmt::format(
      R"(// The moves of the state machine that turns unsigned tau-adic digits into the width-5 NAF, two places
// a cycle and four places behind. It starts in state 0, and at most four pairs of zeros bring it back
// there. Combinational.
`default_nettype none

module pk_koblitz_naf_moves #(
    parameter integer A = 1  // of the curve
) (
    input  wire [ 7:0] situation,  // the state, and two digits
    (* rom_style = "distributed" *)
    output reg  [11:0] move        // the next state; a digit's sign, its multiple, and its place
);
  generate
    if (A == 1) begin : g_a_is_1
{}    end else begin : g_a_is_0
{}    end
  endgenerate
{})",
      cases(1), cases(-1), module_end);
}

}  // namespace ucode::koblitz
