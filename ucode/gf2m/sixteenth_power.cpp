#include "ucode/gf2m/sixteenth_power.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <vector>

namespace ucode::gf2m {
namespace {

constexpr size_t m = 163, lut_inputs = 6;
using Terms = std::vector<size_t>;

// For each bit of a^16, the bits of a that it sums.
std::array<Terms, m> matrix() {
  constexpr std::bitset<m> low_terms{0b1100'1001};  // z^7 + z^6 + z^3 + 1
  std::array<Terms, m> rows;
  std::bitset<m> power{1};  // z^(16 * column)
  for (size_t column = 0; column < m; ++column) {
    for (size_t row = 0; row < m; ++row) {
      if (power[row]) rows[row].push_back(column);
    }
    for (int i = 0; i < 16; ++i) power = power[m - 1] ? power << 1 ^ low_terms : power << 1;
  }
  return rows;
}

}  // namespace

std::string sixteenth_power_verilog() {
  std::vector<Terms> sixes;
  std::string sums;
  size_t bit = 0;
  for (Terms row : matrix()) {
    std::vector<std::string> inputs;
    while (row.size() + inputs.size() > lut_inputs) {
      Terms six;
      for (; !row.empty() && six.size() < lut_inputs; row.pop_back()) six.push_back(row.back());
      if (std::ranges::find(sixes, six) == sixes.end()) sixes.push_back(six);
      inputs.push_back(fmt::format("s[{}]", std::ranges::find(sixes, six) - sixes.begin()));
    }
    for (const size_t column : row) inputs.push_back(fmt::format("a[{}]", column));
    sums += fmt::format("      assign power[{}] = ^{{{}}};\n", bit++, fmt::join(inputs, ", "));
  }

  std::string instances;
  for (size_t i = 0; i < sixes.size(); ++i) {
    instances +=
        fmt::format("      pk_gf2_parity #({1}) six{0} (.terms({{a[{2}]}}), .sum(s[{0}]));\n", i,
                    sixes[i].size(), fmt::join(sixes[i], "], a["));
  }

  return fmt::format(
      R"(// a^16 in GF(2^M). Combinational.
//
// In GF(2^163) a bit has up to 34 terms, and this sums them in two levels of LUTs. The larger fields,
// whose multipliers leave more time, have a chain of four squarers.
`default_nettype none

module pk_gf2m_sixteenth_power #(
    parameter integer M = 163
) (
    input  wire [M-1:0] a,
    output wire [M-1:0] power
);
  /* verilator tracing_off */
  generate
    if (M == 163) begin : g_163
      wire s[0:{}];
{}{}    end else begin : g_chain
      pk_gf2m_reduce #(.M(M), .SQUARINGS(4)) squarers (.in(a), .out(power));
    end
  endgenerate
endmodule

`default_nettype wire
)",
      sixes.size() - 1, instances, sums);
}

}  // namespace ucode::gf2m
