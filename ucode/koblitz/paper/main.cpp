// Writes the generated Verilog of the `paper` Koblitz unit.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <stdexcept>

#include "ucode/common/output.h"
#include "ucode/koblitz/jtdfe_table.h"
#include "ucode/koblitz/paper/assembler.h"
#include "ucode/koblitz/paper/normal_basis.h"
#include "ucode/koblitz/paper/worst_case.h"

namespace ucode::koblitz {
namespace {

// K-163's field, and one so small that exceptional additions are common.
const std::vector<NormalField> fields{{163, 4, {7, 6, 3, 0}}, {7, 4, {1, 0}}};

// A generate block with one branch for each field.
std::string for_each_field(const std::string& module,
                           const std::function<std::string(const NormalField&)>& body) {
  std::string text = "  generate\n    ";
  for (const auto& field : fields) {
    text += fmt::format("if (M == {0}) begin : g_{0}\n{1}    end else ", field.m, body(field));
  }
  return text + fmt::format(
                    "begin : g_check\n      ERROR_{}_M_is_not_163_or_7 error ();\n    end\n"
                    "  endgenerate\n",
                    module);
}

std::string hex(const Element& value, int bits) {
  std::string digits;
  for (int i = (bits - 1) / 4 * 4; i >= 0; i -= 4) {
    digits += fmt::format("{:x}", (value >> i & Element{15}).to_ulong());
  }
  return fmt::format("{}'h{}", bits, digits);
}

std::string normal_form() {
  const auto body = [](const NormalField& field) {
    const auto rows = product_rows(field);
    std::string text = "      assign digit =";
    for (size_t i = 0; i < rows.size(); ++i) {
      text += fmt::format("\n          {} u[{}+:4] & (v[{}+:4])", i == 0 ? ' ' : '^', i,
                          fmt::join(rows[i], "+:4] ^ v["));
    }
    return text + ";\n";
  };
  return R"(// Coordinates 3 to 0 of a·b, in the type 4 Gaussian normal basis of GF(2^M). Combinational.
`default_nettype none

module pk_gf2m_normal_form #(
    parameter integer M = 163
) (
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    output wire [  3:0] digit
);
  // Coordinate i of the product is coordinate 0 with every index raised by i, modulo M.
  wire [M+2:0] u = {a[2:0], a};
  wire [M+2:0] v = {b[2:0], b};

)" + for_each_field("pk_gf2m_normal_form", body);
}

std::string normal_basis() {
  const auto body = [](const NormalField& field) {
    const auto change = basis_change(field);
    return fmt::format("      assign beta = {};\n      assign top_coordinate = {};\n",
                       hex(change.beta, field.m), hex(change.top_coordinate, field.m));
  };
  return R"(// The constants that tie the normal basis of pk_gf2m_normal_form to the polynomial basis of
// pk_gf2m_linear.
`default_nettype none

module pk_gf2m_normal_basis #(
    parameter integer M = 163
) (
    output wire [M-1:0] beta,           // the normal basis is β, β², β⁴, ...
    output wire [M-1:0] top_coordinate  // coordinate M−1 of v is ^(v & top_coordinate)
);
)" + for_each_field("pk_gf2m_normal_basis", body);
}

std::string program(const SourceFile& source) {
  const auto body = [&](const NormalField& field) {
    const Program instructions = assemble(source, field.m);
    const auto bounds = cycle_bounds(instructions, field.m);
    std::string text = fmt::format(
        "      // At most {} cycles before the first term, {} a term, {} a step, and {} after.\n"
        "      always @* begin\n        case (address)\n",
        bounds.before, bounds.per_term, bounds.per_step, bounds.after);
    for (size_t address = 0; address < instructions.size(); ++address) {
      const auto& comment = instructions[address].comment;
      text += fmt::format("          8'd{}: instruction = 20'h{:05x};{}{}\n", address,
                          instructions[address].word(), comment.empty() ? "" : "  // ", comment);
    }
    return text + "          default: instruction = 20'h00000;\n        endcase\n      end\n";
  };
  return R"(// The main controller's program, from ucode/koblitz/paper/program.txt. Combinational.
`default_nettype none

module pk_koblitz_program #(
    parameter integer M = 163
) (
    input  wire [ 7:0] address,
    output reg  [19:0] instruction  // operation (4 bits), mode (3), register (5), argument (8)
);
)" + for_each_field("pk_koblitz_program", body);
}

// Three octal digits: the sign and the point, b, and a.
std::string octal(const Term& term) {
  const bool negative = (term.p != 0 ? term.p : term.q) < 0;
  return fmt::format("{}{}{}", (negative ? 4 : 0) + term.point(), term.b, term.a);
}

std::string jtdfe_table() {
  constexpr size_t slots = 3;
  // Letting a term stand above its block makes no entry of this table shorter.
  const Table table = search_table({.mu = 1, .window = 5, .max_b = 4, .max_a = 4});
  std::string text =
      R"(// JTDFE's look-up table for w = 5, b ≤ 4 and τ² = τ − 2: a shortest sum for each block.
//
// An entry has three terms ±τ^a (τ−1)^b X, of three octal digits each: X (0 to 3 for P, Q, P + Q
// and P − Q) plus 4 for a minus sign, then b, then a. A b of 7 is no term. Combinational.
`default_nettype none

module pk_koblitz_jtdfe_table (
    input  wire [ 9:0] block,  // five digits of Q's row above five of P's
    (* rom_style = "distributed" *)
    output reg  [26:0] entry
);
  always @* begin
    (* rom_style = "logic" *)
    case (block)
)";
  for (size_t index = 0; index < table.size(); ++index) {
    if (table[index].size() > slots) throw std::logic_error{"a JTDFE entry has too many terms"};
    std::vector<std::string> terms(slots - table[index].size(), "070");
    for (auto term = table[index].rbegin(); term != table[index].rend(); ++term) {
      terms.push_back(octal(*term));
    }
    text += fmt::format("      10'b{:05b}_{:05b}: entry = 27'o{};\n", index >> 5, index & 31,
                        fmt::join(terms, "_"));
  }
  return text + "    endcase\n  end\n";
}

void write_all(const std::string& root) {
  const SourceFile source = read_source("ucode/koblitz/paper/program.txt");
  const auto write = [&](const std::string& file, const std::string& text) {
    write_generated(root, file, text + "endmodule\n\n`default_nettype wire\n");
  };
  write("rtl/gf2m/pk_gf2m_normal_form.v", normal_form());
  write("rtl/gf2m/pk_gf2m_normal_basis.v", normal_basis());
  write("rtl/koblitz/paper/pk_koblitz_program.v", program(source));
  write("rtl/koblitz/paper/pk_koblitz_jtdfe_table.v", jtdfe_table());
  write_blocks(root, "docs/paper.md", {{"worst-case", worst_case_table(source)}});
}

}  // namespace
}  // namespace ucode::koblitz

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument{"name the directory to write below"};
    ucode::koblitz::write_all(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "koblitz_paper: {}\n", error.what());
    return 1;
  }
}
