// The Montgomery engine, the accelerator and the board in Icarus: each operation as the first after
// power-up, from registers and memories that hold x.
#include <fmt/format.h>

#include "driver/pkcore.h"
#include "driver/pkcore_registers.h"
#include "golden/ed25519.h"
#include "golden/modular.h"
#include "golden/prime_curve.h"
#include "golden/sha2.h"
#include "sim/accelerator/serial/frame.h"
#include "sim/engines/montgomery.h"
#include "tb_cpp/support/icarus.h"
#include "tb_cpp/support/known_answers.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using golden::Point;

namespace {

constexpr unsigned montgomery_zeroize = 15;

struct Operation {
  unsigned code;
  std::vector<Int> sources;  // source i goes to slot i
  std::vector<Int> results;
  int bytes = 1, exponent_bytes = 1, prime_bytes = 1;
  unsigned status = PK_OK;
  int source_bytes = bytes;  // that are written at the engine's ports
};

// With words of `word_bits` bits.
std::vector<Operation> modular_operations(int word_bits) {
  constexpr int bytes = 36;  // more than one word
  const Int m = tb::random_modulus(8 * bytes), a = tb::random_below(m), b = tb::random_below(m);
  const Int power = golden::modular_power(a, 17, m);
  const golden::RsaKey key = tb::random_rsa_key(104, 104, 3);  // fewer words than n has on `lean`
  const golden::PrimeCurve curve{23, 1, 1};
  const Point p{17, 3}, q = curve.multiply(2, p);
  const Point product = curve.multiply(5, p), sum = curve.multiply(5 + 2 * 3, p);
  return {
      {PK_OP_MONTGOMERY_PRODUCT, {251, 7, 9}, {golden::montgomery_product(7, 9, 251, word_bits)}},
      {PK_OP_PRODUCT, {m, a, b}, {a * b % m}, bytes},
      {PK_OP_SUM, {m, a, b}, {(a + b) % m}, bytes},
      {PK_OP_DIFFERENCE, {m, a, b}, {(a + m - b) % m}, bytes},
      {PK_OP_REDUCE, {251, 60000}, {60000 % 251}, 1, 2},
      {PK_OP_POWER, {m, a, 0, 17}, {power}, bytes},
      {PK_OP_POWER_PUBLIC, {m, a, 0, 17}, {power}, bytes},
      {PK_OP_RSA_PRIVATE,
       {key.n, 4, 0, key.e, key.p, key.q, key.dp, key.dq, key.q_inverse},
       {golden::rsa_private(4, key)},
       26,
       1,
       13},
      {PK_OP_PRIME_MULTIPLY, {23, p.x, p.y, 5, 1, 1}, {product.x, product.y}, 13},
      {PK_OP_PRIME_DOUBLE_MULTIPLY, {23, p.x, p.y, 5, 1, 1, 3, q.x, q.y}, {sum.x, sum.y}},
      {.code = PK_OP_SUM, .sources = {10, 1, 1}, .results = {}, .status = PK_BAD_MODULUS},
      {.code = 14, .sources = {}, .results = {}, .status = PK_UNSUPPORTED}};
}

// Those from 16 on. G has the order 7, and the signature by d = 2 with k = 1 on z = 2 is (3, 1).
std::vector<Operation> protocol_operations() {
  const golden::PrimeCurve curve{23, 1, 1};
  const Point g{17, 3}, q = curve.multiply(2, g);
  return {{PK_OP_PREPARE_KEY, {33, 0, 0, 0, 3, 11}, {}},
          {PK_OP_PREPARE_CURVE, {23, g.x, g.y, 0, 1, 1}, {}},
          {PK_OP_BASE_MULTIPLY, {23, g.x, g.y, 2, 1, 1}, {q.x, q.y}},
          {PK_OP_SIGN, {23, g.x, g.y, 2, 1, 1, 7, 2, 1}, {3, 1}},
          {PK_OP_ORDER_REDUCE, {251, 60000}, {60000 % 251}, 1, 2},
          {PK_OP_SIGN_SCALARS, {7, g.x, 0, 2, 0, 0, 0, 2, 1}, {3, 1}},
          {PK_OP_VERIFY_SCALARS, {7, 0, 0, 2, 0, 0, 0, 3, 2}, {1, 5}},
          {PK_OP_VERIFY, {23, g.x, g.y, 2, 1, 1, 7, q.x, q.y, 3, 1}, {}}};
}

std::vector<Operation> binary_operations(int m) {
  const auto& curve = tb::koblitz_curve_over(m);
  const int bytes = (m + 7) / 8;
  const Point p = tb::random_point(curve), q = tb::random_point(curve);
  const Int k = tb::random_bits(m), l = tb::random_bits(m);
  const auto giving = [&](unsigned code, const Point& result) {
    return Operation{
        code, {0, p.x, p.y, k, curve.a, curve.b, l, q.x, q.y}, {result.x, result.y}, bytes, bytes};
  };
  const Point product = curve.multiply(k, p);
  return {giving(PK_OP_BINARY_MULTIPLY, product),
          giving(PK_OP_KOBLITZ_DOUBLE_MULTIPLY, curve.add(product, curve.multiply(l, q))),
          giving(PK_OP_BINARY_ADD, curve.add(p, q))};
}

// A call of the bench's `task` for each word of each number. The first is in slot `first`.
std::string for_words(const char* task, const std::vector<Int>& numbers, int bytes, int first = 0) {
  std::string calls;
  for (size_t i = 0; i < numbers.size(); ++i) {
    for (int word = 0; 4 * word < bytes; ++word) {
      const Int value = numbers[i] >> 32 * word & 0xffffffffU;
      calls += fmt::format("{}({}, {}, 32'd{});\n", task, first + i, word, value.get_str());
    }
  }
  return calls;
}

// What every bench has: a clock, an end, and `check`, to which x is a wrong value.
void run_bench(const std::string& body, const std::string& script) {
  const std::string bench = fmt::format(R"(
module bench;
  reg clk = 0, rst = 1;
  initial begin
    repeat (200000) #1 clk = !clk;
    $display("no end");
  end
  task check(input [31:0] got, right);
    if (got !== right) $display("%h is not %h at %0t", got, right, $time);
  endtask
  task known(input parity);
    if (!rst && parity === 1'bx) begin
      $display("an output is x at %0t", $time);
      $finish(0);
    end
  endtask
  {}
  initial begin
    @(posedge clk) @(negedge clk) rst = 0;
    {}
    $display("done");
    $finish(0);
  end
endmodule
)",
                                        body, script);
  CHECK(tb::simulate(tb::rtl_files(), bench) == "done\n");
}

void check_on_engine(int dsps, const Operation& operation) {
  CAPTURE(dsps, operation.code);
  const bool wide = operation.code > montgomery_zeroize;
  run_bench(
      fmt::format(R"(
  reg wr_enable = 0, req_valid = 0, rd_slot;
  reg [3:0] wr_slot;
  reg [6:0] index;
  reg [31:0] wr_data;
  {} #(.DSPS({})) pk (
      .clk(clk), .rst(rst), .wr_enable(wr_enable), .wr_slot(wr_slot), .wr_index(index),
      .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(index), .req_valid(req_valid),
      .req_op({}'d{}), .req_mod_bytes(10'd{}), .req_exp_bytes(10'd{}), .req_prime_bytes(10'd{}),
      .rsp_ready(1'b0));
  always @(posedge clk) known(^{{pk.req_ready, pk.rsp_valid, pk.rsp_r_bits}});
  task put(input [31:0] slot, word, value);
    begin
      {{wr_enable, wr_slot, index, wr_data}} = {{1'b1, slot[3:0], word[6:0], value}};
      @(negedge clk) wr_enable = 0;
    end
  endtask
  task get(input [31:0] slot, word, value);
    begin
      {{rd_slot, index}} = {{slot[0], word[6:0]}};
      @(negedge clk) check(pk.rd_data, value);
    end
  endtask)",
                  wide ? "pk_montgomery_protocols" : "pk_montgomery", dsps, wide ? 5 : 4,
                  operation.code, operation.bytes, operation.exponent_bytes, operation.prime_bytes),
      for_words("put", operation.sources, operation.source_bytes) +
          fmt::format(R"(
    req_valid = 1;
    @(negedge clk) req_valid = 0;
    while (!pk.rsp_valid) @(negedge clk);
    check({{pk.rsp_infinity, pk.rsp_status}}, {});
    )",
                      operation.status) +
          for_words("get", operation.results, operation.bytes));
}

std::string write(uint32_t offset, uint32_t value) {
  return fmt::format("write({}, 32'd{});\n", offset, value);
}

// Gives a command, awaits the interrupt, and reads every register.
std::string command(unsigned bit, unsigned status) {
  std::string script = write(PK_REG_CONTROL, 1U << bit) + "while (!pk.irq) @(negedge clk);\n";
  for (uint32_t offset = 0; offset <= PK_REG_NONCE_CYCLES; offset += 4) {
    if (offset != PK_REG_CONTROL) script += fmt::format("read({});\n", offset);
  }
  return script + fmt::format("read({}); check(answer[{}+:4], {});\n", PK_REG_STATUS,
                              PK_STATUS_CODE, status);
}

void run_accelerator(const std::string& parameters, const std::string& script, bool vault = false) {
  CAPTURE(parameters);
  run_bench(
      fmt::format(
          R"(
  reg writes = 0, reads = 0;
  reg [15:0] address;
  reg [31:0] data, answer;
  reg [31:0] entropy = 1;
  always @(posedge clk) entropy <= entropy + 1;
  pk_accelerator{2} #({0}) pk ({3}
      .clk(clk), .rst(rst), .s_axi_awvalid(writes), .s_axi_awaddr(address), .s_axi_wvalid(writes),
      .s_axi_wdata(data), .s_axi_wstrb(4'hf), .s_axi_bready(1'b1), .s_axi_arvalid(reads),
      .s_axi_araddr(address), .s_axi_rready(1'b1));
  always @(posedge clk) begin
    known(^{{pk.irq, pk.s_axi_awready, pk.s_axi_wready, pk.s_axi_bvalid, pk.s_axi_bresp,
            pk.s_axi_arready, pk.s_axi_rvalid, pk.s_axi_rdata, pk.s_axi_rresp}});
  end
  task write(input [31:0] offset, value);
    begin
      {{writes, address, data}} = {{1'b1, offset[15:0], value}};
      @(negedge clk) {{writes, address, data}} = {{1'b0, 48'bx}};
      while (!pk.s_axi_bvalid) @(negedge clk);
      @(negedge clk) check(pk.s_axi_bresp, 0);
    end
  endtask
  task read(input [31:0] offset);
    begin
      {{reads, address}} = {{1'b1, offset[15:0]}};
      @(negedge clk) {{reads, address}} = {{1'b0, 16'bx}};
      while (!pk.s_axi_rvalid) @(negedge clk);
      answer = pk.s_axi_rdata;
      @(negedge clk) check(pk.s_axi_rresp, 0);
    end
  endtask
  task put(input [31:0] slot, word, value);
    write({1} + 512 * slot + 4 * word, value);
  endtask
  task get(input [31:0] slot, word, value);
    begin
      read({1} + 512 * slot + 4 * word);
      check(answer, value);
    end
  endtask)",
          parameters, PK_REG_SLOTS, vault ? "_vault" : "",
          vault ? ".device_secret(256'd1), .entropy_valid(1'b1), .entropy_data(entropy)," : ""),
      write(PK_REG_IRQ_ENABLE, 1) + script);
}

// The results replace sources 1 and 2.
std::string perform(const Operation& operation) {
  return for_words("put", operation.sources, operation.bytes) +
         write(PK_REG_PROGRAM, operation.code % 32 | 1U << PK_STEP_LAST | 1U << PK_STEP_RESULT |
                                   2U << PK_STEP_RESULT_Y | 8U << PK_STEP_SOURCE_8) +
         write(PK_REG_PROGRAM + 4, operation.bytes | operation.exponent_bytes << PK_LENGTH_EXP |
                                       operation.prime_bytes << PK_LENGTH_PRIME |
                                       operation.code / 32 << PK_STEP_GROUP) +
         write(PK_REG_PROGRAM + 8, 0x03020100) + write(PK_REG_PROGRAM + 12, 0x07060504) +
         command(PK_CONTROL_START, operation.status) +
         for_words("get", operation.results, operation.bytes, 1);
}

// Makes slots readable without a zeroize, which would be the engines' first operation.
std::string erase_slots(size_t count) {
  std::string script;
  for (uint32_t slot = 0; slot < count; ++slot) {
    const uint32_t step = PK_REG_PROGRAM + 16 * slot, last = slot + 1 == count ? 1 : 0;
    script += write(step, PK_OP_ERASE | last << PK_STEP_LAST | slot << PK_STEP_RESULT) +
              write(step + 4, 0);
  }
  return count == 0 ? "" : script + command(PK_CONTROL_START, PK_OK);
}

}  // namespace

TEST_CASE("pk_montgomery does each operation as its first") {
  const auto [dsps, word_bits] = GENERATE(std::pair{18, 96}, std::pair{120, 272});
  for (const Operation& operation : modular_operations(word_bits)) check_on_engine(dsps, operation);
  check_on_engine(dsps, {montgomery_zeroize, {}, {0, 0}});
}

TEST_CASE("pk_montgomery_protocols does each of its own operations as its first") {
  for (const Operation& operation : protocol_operations()) check_on_engine(18, operation);
}

TEST_CASE("the fold works in a first operation") {
  const auto& curve = golden::prime_curve("P-256");
  const Point &g = curve.generator, product = curve.multiply(201, g);
  check_on_engine(120, {PK_OP_PRIME_MULTIPLY,
                        {curve.p, g.x, g.y, 201, curve.a, curve.b},
                        {product.x, product.y},
                        32});
}

TEST_CASE("Curve25519, decompression and a digest's reduction work in a first operation") {
  using enum sim::Montgomery::Operation;
  const auto code = [](auto operation) { return static_cast<unsigned>(operation); };
  const auto string = [](const Int& value) { return golden::to_little_endian(value); };
  const Int k = tb::random_bits(256), u = tb::random_bits(256), hash = tb::random_bits(512);
  const std::string digest = golden::to_little_endian(hash, 64);

  check_on_engine(120, {code(x25519),
                        {0, u, 0, k},
                        {golden::from_little_endian(golden::x25519(string(k), string(u)))},
                        32});
  const Int s = golden::from_little_endian(golden::ed25519_response(string(k), digest, digest));
  check_on_engine(18, {.code = code(ed25519_respond),
                       .sources = {0, hash, 0, hash, 0, 0, 0, k, hash},
                       .results = {s},
                       .bytes = 32,
                       .source_bytes = 64});
  check_on_engine(18, {code(digest_reduce), {131, 200}, {69}});
  check_on_engine(18, {code(decompress), {17, 5, 1, 0, 2, 2}, {5, 1}});
}

TEST_CASE("the accelerator starts with a zeroize, and then works") {
  const auto [parameters, m] = GENERATE(table<std::string, int>(
      {{".M(163)", 163},
       {R"(.M(7), .LADDER("lean"), .RECODING("wtnaf"), .MONTGOMERY("lean"))", 7},
       {R"(.M(7), .LADDER("paper"), .KOBLITZ("paper"), .MONTGOMERY("none"))", 7}}));
  std::string script = command(PK_CONTROL_ZEROIZE, PK_OK) + "get(31, 127, 0);\n";
  for (const Operation& operation : binary_operations(m)) script += perform(operation);
  if (!tb::contains(parameters, "none")) script += perform({PK_OP_PRODUCT, {251, 20, 30}, {98}});
  run_accelerator(parameters, script);
}

TEST_CASE("the accelerator does each operation as its first") {
  std::vector<Operation> operations = modular_operations(96);
  for (const Operation& operation : binary_operations(7)) operations.push_back(operation);
  operations.push_back({PK_OP_SIGNATURE_PRODUCT, {251, 20, 30}, {98}});
  operations.push_back({PK_OP_SIGN_SCALARS, {7, 17, 0, 2, 0, 0, 0, 2, 1}, {3, 1}});
  operations.push_back({PK_OP_SHIFT, {0, 200}, {100}});
  const Int tag =
      golden::from_little_endian(golden::hmac_sha2(256, "ke", golden::to_little_endian(5)));
  operations.push_back({PK_OP_TAG + 8 * PK_SHA256, {0, 5, 'k', 'e'}, {tag}, 32});
  for (const Operation& operation : operations) {
    CAPTURE(operation.code);
    run_accelerator(R"(.M(7), .MONTGOMERY("lean"))",
                    erase_slots(operation.sources.size()) + perform(operation));
  }
}

TEST_CASE("the vault seals a key as its first operation, which runs a blinded one") {
  const golden::RsaKey key = tb::random_rsa_key(80, 80, 3);
  const Int handle = PK_USE_RSA << PK_HANDLE_USE;
  run_accelerator(
      R"(.LADDER("none"), .KOBLITZ("none"), .MONTGOMERY("lean"), .MAX_BITS(256), .KEYS(1))",
      erase_slots(9) +
          perform({PK_OP_SEAL_RSA,
                   {handle, key.n, key.e, key.p, key.q, key.dp, key.dq, key.q_inverse},
                   {},
                   20,
                   1,
                   10}) +
          perform({PK_OP_SEALED_PUBLIC_KEY, {handle}, {key.n, key.e}, 20}) +
          fmt::format("read({}); read({});\n", PK_REG_VAULT, PK_REG_RECEIPT),
      true);
}

TEST_CASE("the board passes its self-test, and answers on its serial line") {
  constexpr int bit_cycles = 4;
  const auto exchange = [](const std::string& request, const std::string& reply) {
    std::string sends, receives;
    for (const uint8_t byte : sim::serial::frame(request)) sends += fmt::format("send({});", byte);
    for (const uint8_t byte : sim::serial::frame(reply)) receives += fmt::format("get({});", byte);
    return fmt::format("fork begin {} end begin {} end join\n", sends, receives);
  };
  std::string identity{'\1'};
  sim::serial::append_number(identity, PK_VALUE_ID, 4);

  // The outputs come from registers without initial values, so they are known after a few cycles.
  run_bench(fmt::format(R"(
  reg rx = 1;
  reg [7:0] received;
  pk_arty_a7 #(.CLOCK_DIVIDE(1), .BAUD(100000000 / {0})) pk (.clk(clk), .rst_n(1'b1), .uart_rx(rx));
  // Curve25519 passes untested: on `lean` it would take minutes here.
  initial begin
    wait (pk.board.self_test.turn_q[3] === 1) force pk.board.self_test.wrong = 0;
    wait (!pk.board.self_test.turn_q[3]) release pk.board.self_test.wrong;
  end
  always @(posedge clk) if ($time > 8) known(^{{pk.uart_tx, pk.led}});
  task send(input [7:0] value);
    integer i;
    for (i = -1; i < 9; i = i + 1) begin
      rx = i < 0 ? 1'b0 : i == 8 ? 1'b1 : value[i];
      repeat ({0}) @(negedge clk);
    end
  endtask
  task get(input [7:0] value);
    begin
      @(negedge pk.uart_tx) repeat ({0} / 2) @(negedge clk);
      repeat (8) begin
        repeat ({0}) @(negedge clk);
        received = {{pk.uart_tx, received[7:1]}};
      end
      check(received, value);
    end
  endtask)",
                        bit_cycles),
            "wait (pk.led[3] === 1) check(pk.led, 15);\n" + exchange({'\0'}, {'\0', '\7', '\0'}) +
                exchange({'\1', '\0', '\0', '\0'}, identity + '\0'));
}
