// Usage: self_test ROOT   writes ROOT/rtl/board/pk_self_test_rom.v
//
// The power-on tests of the two board designs, as accesses to the accelerator's registers. The
// expected values are golden/'s.
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <map>
#include <stdexcept>

#include "driver/pkcore_registers.h"
#include "golden/binary_curve.h"
#include "golden/ed25519.h"
#include "golden/modular.h"
#include "golden/prime_curve.h"
#include "golden/sha2.h"
#include "ucode/common/output.h"

namespace {

using golden::Int;

constexpr uint32_t slot_bytes = 512;
constexpr uint32_t group_size = 32;                    // of operations
constexpr uint32_t with_sha256 = 8, with_sha512 = 24;  // added to an operation
constexpr int field_bytes = 21;                        // GF(2^163)

// The sources of a step, as docs/accelerator.md numbers them.
enum Source {
  modulus,
  px,
  py,
  k,
  curve_a,
  curve_b,
  l,
  qx,
  qy,
  message = px,
  key = py,
  secret = qx
};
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
    const std::array<uint32_t, 4> step{operation % group_size << PK_STEP_OPERATION |
                                           1U << PK_STEP_LAST | result_x << PK_STEP_RESULT |
                                           result_y << PK_STEP_RESULT_Y |
                                           uint32_t{qy} << PK_STEP_SOURCE_8,
                                       operation / group_size << PK_STEP_GROUP |
                                           bytes << PK_LENGTH_MOD | exponent_bytes << PK_LENGTH_EXP,
                                       0x03020100, 0x07060504};
    for (size_t i = 0; i < step.size(); ++i) add("WRITE", PK_REG_PROGRAM + 4 * i, step[i]);
    add("WRITE", PK_REG_CONTROL, 1U << PK_CONTROL_START | 1U << PK_CONTROL_ACKNOWLEDGE);
    add("AWAIT", PK_REG_STATUS, 1U << PK_STATUS_DONE);
    add("EXPECT", PK_REG_STATUS, 1U << PK_STATUS_DONE);
    for (size_t i = 0; i < results.size(); ++i) {
      add_number("EXPECT", result_x + i, results[i], bytes);
    }
  }

  void verdict() { add("VERDICT", 0, 0); }

  // The block that sets `step`.
  std::string verilog() const {
    if (count_ > 512)
      throw std::runtime_error{"the self-test has more steps than its index counts"};
    return "      always @* begin\n        case (index)\n" + lines_ +
           "          default: step = {VERDICT, 48'd0};\n        endcase\n      end\n";
  }

 private:
  void add(const char* kind, uint32_t address, uint32_t data, const std::string& comment = "") {
    if (!comment.empty()) lines_ += "          // " + comment + "\n";
    lines_ += fmt::format("          9'd{}: step = {{{}, 16'h{:04x}, 32'h{:08x}}};\n", count_++,
                          kind, address, data);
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

std::string text(int exponent, int bytes) {
  return golden::to_little_endian(number(exponent, 8 * bytes), bytes);
}

void test_binary_engines(Script& script) {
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
}

void test_montgomery(Script& script, bool fast) {
  const Int m = number(1004, 256) | golden::power_of_two(255);
  const Int base = number(1005, 255);
  const Int exponent = number(1006, 32);
  script.run("the Montgomery engine: a power modulo 256 bits", PK_OP_POWER, 32, 4,
             {{modulus, m}, {px, base}, {k, exponent}}, {golden::modular_power(base, exponent, m)});
  if (fast) {
    const auto& curve = golden::prime_curve("P-256");
    const golden::Point &g = curve.generator, product = curve.multiply(exponent, g);
    script.run("its fold and its inverter: k*G on P-256", PK_OP_PRIME_MULTIPLY, 32, 4,
               {{modulus, curve.p},
                {px, g.x},
                {py, g.y},
                {k, exponent},
                {curve_a, curve.a},
                {curve_b, curve.b}},
               {product.x, product.y});
  }
  script.verdict();
}

void test_curve25519(Script& script, bool fast) {
  using golden::from_little_endian;
  const std::string scalar = text(1007, 32), u = text(1008, 32);
  script.run("Curve25519: X25519", PK_OP_X25519, 32, 32,
             {{px, from_little_endian(u)}, {k, from_little_endian(scalar)}},
             {from_little_endian(golden::x25519(scalar, u))});
  if (fast) {  // on `lean` the comb would take several times as long as all the rest
    script.run("the comb: an Ed25519 public key", PK_OP_ED25519_PUBLIC, 32, 32,
               {{secret, from_little_endian(scalar)}},
               {from_little_endian(golden::ed25519_public_point(scalar))});
  }
  script.verdict();
}

void test_hash(Script& script) {
  using golden::from_little_endian;
  const std::string short_text = text(1009, 32), long_text = text(1010, 64),
                    hmac_key = text(1011, 32);
  script.run("the hash engine: HMAC-SHA-256", PK_OP_HMAC + with_sha256, 32, 32,
             {{message, from_little_endian(short_text)}, {key, from_little_endian(hmac_key)}},
             {from_little_endian(golden::hmac_sha2(256, hmac_key, short_text))});
  script.run("SHA-512", PK_OP_HASH + with_sha512, 64, 0, {{message, from_little_endian(long_text)}},
             {from_little_endian(golden::sha2(512, long_text))});
  script.verdict();
}

// The verdicts come in the order of pk_self_test's `passed`.
std::string self_test(bool prime) {
  Script script;
  script.zeroize();
  if (!prime) test_binary_engines(script);
  test_montgomery(script, prime);
  test_curve25519(script, prime);
  test_hash(script);
  return script.verilog();
}

std::string rom() {
  return R"(// The steps of pk_self_test, from ucode/board/main.cpp. Combinational.
`default_nettype none

module pk_self_test_rom #(
    parameter integer PRIME = 0
) (
    input  wire [ 8:0] index,
    output wire [ 1:0] kind,
    output wire [15:0] address,
    output wire [31:0] data
);
  localparam [1:0] WRITE = 2'd0, AWAIT = 2'd1, EXPECT = 2'd2, VERDICT = 2'd3;

  reg [49:0] step;
  assign {kind, address, data} = step;

  generate
    if (PRIME == 0) begin : g_all
)" + self_test(false) +
         "    end else begin : g_prime\n" + self_test(true) + R"(    end
  endgenerate
endmodule

`default_nettype wire
)";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: self_test ROOT"};
  ucode::write_generated(argv[1], "rtl/board/pk_self_test_rom.v", rom());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
