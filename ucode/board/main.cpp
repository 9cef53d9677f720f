// Usage: self_test ROOT   writes ROOT/rtl/board/pk_self_test_rom.v
//
// The board's power-on test, as accesses to the accelerator's registers. The expected values are
// golden/'s.
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <map>
#include <stdexcept>

#include "driver/pkcore_registers.h"
#include "golden/binary_curve.h"
#include "golden/modular.h"
#include "ucode/common/output.h"

namespace {

using golden::Int;

constexpr uint32_t slot_bytes = 512;
constexpr int field_bytes = 21;  // GF(2^163)

// The sources of a step, as docs/accelerator.md numbers them.
enum Source { modulus, px, py, k, curve_a, curve_b, l, qx, qy };
// Source i is in slot i, and the results come after those.
constexpr uint32_t result_x = 9, result_y = 10;

class Script {
 public:
  void zeroize() {
    add("WRITE", PK_REG_CONTROL, 1U << PK_CONTROL_ZEROIZE, "zeroize, to make the slots readable");
    add("AWAIT", PK_REG_STATUS, 1U << PK_STATUS_DONE);
  }

  // One operation, on numbers of `bytes` bytes and an exponent or scalars of `exponent_bytes`.
  void run(const std::string& what, uint32_t operation, int bytes, int exponent_bytes,
           const std::map<Source, Int>& operands, const std::vector<Int>& results) {
    add("WRITE", PK_REG_CONTROL, 1U << PK_CONTROL_ABORT, what);
    add("AWAIT", PK_REG_STATUS, 1U << PK_STATUS_DONE);
    for (const auto& operand : operands) {
      const bool is_exponent = operand.first == k || operand.first == l;
      add_number("WRITE", operand.first, operand.second, is_exponent ? exponent_bytes : bytes);
    }
    const std::array<uint32_t, 4> step{
        operation << PK_STEP_OPERATION | 1U << PK_STEP_LAST | result_x << PK_STEP_RESULT |
            result_y << PK_STEP_RESULT_Y | uint32_t{qy} << PK_STEP_SOURCE_8,
        static_cast<uint32_t>(bytes << PK_LENGTH_MOD | exponent_bytes << PK_LENGTH_EXP), 0x03020100,
        0x07060504};
    for (size_t i = 0; i < step.size(); ++i) add("WRITE", PK_REG_PROGRAM + 4 * i, step[i]);
    add("WRITE", PK_REG_CONTROL, 1U << PK_CONTROL_START | 1U << PK_CONTROL_ACKNOWLEDGE);
    add("AWAIT", PK_REG_STATUS, 1U << PK_STATUS_DONE);
    add("EXPECT", PK_REG_STATUS, 1U << PK_STATUS_DONE);
    for (size_t i = 0; i < results.size(); ++i) {
      add_number("EXPECT", result_x + i, results[i], bytes);
    }
  }

  void verdict() { add("VERDICT", 0, 0); }

  std::string verilog() const {
    if (count_ > 256)
      throw std::runtime_error{"the self-test has more steps than its index counts"};
    return R"(// The steps of pk_self_test, from ucode/board/main.cpp. Combinational.
`default_nettype none

module pk_self_test_rom (
    input  wire [ 7:0] index,
    output wire [ 1:0] kind,
    output wire [15:0] address,
    output wire [31:0] data
);
  localparam [1:0] WRITE = 2'd0, AWAIT = 2'd1, EXPECT = 2'd2, VERDICT = 2'd3;

  reg [49:0] step;
  assign {kind, address, data} = step;

  always @* begin
    case (index)
)" + lines_ +
           R"(      default: step = {VERDICT, 48'd0};
    endcase
  end
endmodule

`default_nettype wire
)";
  }

 private:
  void add(const char* kind, uint32_t address, uint32_t data, const std::string& comment = "") {
    if (!comment.empty()) lines_ += "      // " + comment + "\n";
    lines_ += fmt::format("      8'd{}: step = {{{}, 16'h{:04x}, 32'h{:08x}}};\n", count_++, kind,
                          address, data);
  }

  void add_number(const char* kind, uint32_t slot, const Int& value, int bytes) {
    for (int offset = 0; offset < bytes; offset += 4) {
      const Int word = value >> (8 * offset) & 0xffffffffU;
      add(kind, PK_REG_SLOTS + slot * slot_bytes + offset, word.get_ui());
    }
  }

  std::string lines_;
  int count_ = 0;
};

// Any numbers will do whose bits are well mixed: these are the powers of 3 modulo 2^bits.
Int number(int exponent, int bits) {
  return golden::modular_power(3, exponent, golden::power_of_two(bits));
}

// The verdicts come in the order of the LEDs.
std::string self_test() {
  Script script;
  script.zeroize();

  const Int scalar = number(1001, 162);
  const auto& b163 = golden::binary_curve("B-163");
  const golden::Point& g = b163.generator;
  const golden::Point product = b163.multiply(scalar, g);
  script.run("the ladder: k*G on B-163", PK_OP_BINARY_MULTIPLY, field_bytes, field_bytes,
             {{px, g.x}, {py, g.y}, {k, scalar}, {curve_a, b163.a}, {curve_b, b163.b}},
             {product.x, product.y});
  const golden::Point sum = b163.add(g, product);
  script.run("the point adder that comes with it: G + k*G", PK_OP_BINARY_ADD, field_bytes,
             field_bytes, {{qx, product.x}, {qy, product.y}}, {sum.x, sum.y});
  script.verdict();

  const Int second = number(1002, 162);
  const auto& k163 = golden::binary_curve("K-163");
  const golden::Point& p = k163.generator;
  const golden::Point q = k163.multiply(number(1003, 162), p);
  const golden::Point joint = k163.add(k163.multiply(scalar, p), k163.multiply(second, q));
  script.run("the Koblitz engine: k*G + l*Q on K-163", PK_OP_KOBLITZ_DOUBLE_MULTIPLY, field_bytes,
             field_bytes, {{px, p.x}, {py, p.y}, {k, scalar}, {l, second}, {qx, q.x}, {qy, q.y}},
             {joint.x, joint.y});
  script.verdict();

  const Int m = number(1004, 256) | golden::power_of_two(255);
  const Int base = number(1005, 255);
  const Int exponent = number(1006, 32);
  script.run("the Montgomery engine: a power modulo 256 bits", PK_OP_POWER, 32, 4,
             {{modulus, m}, {px, base}, {k, exponent}}, {golden::modular_power(base, exponent, m)});
  script.verdict();
  return script.verilog();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: self_test ROOT"};
  ucode::write_generated(argv[1], "rtl/board/pk_self_test_rom.v", self_test());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
