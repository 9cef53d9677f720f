// pk_sha2 in Icarus, from registers and memories that hold x.
#include <fmt/format.h>

#include "tb_cpp/sha2/sha2_support.h"
#include "tb_cpp/support/icarus.h"
#include "tb_cpp/support/manual.h"

using sim::Sha2;

namespace {

// The word at `at`, as Verilog. Bytes beyond the end are x.
std::string word_at(const std::string& bytes, size_t at) {
  std::string digits = "32'h";
  for (size_t i = at + 4; i-- > at;) {
    digits += i < bytes.size() ? fmt::format("{:02x}", static_cast<uint8_t>(bytes[i])) : "xx";
  }
  return digits;
}

// `instance` is called `engine`. A request's pins are x outside its cycle.
std::string simulate(const std::string& instance, const Sha2::Request& request,
                     std::string result) {
  std::string writes, reads;
  for (const auto& [slot, bytes] : request.operands) {
    for (size_t at = 0; at < bytes.size(); at += 4) {
      writes += fmt::format(
          "@(negedge clk) {{wr_enable, slot, index, wr_data}} = {{1'b1, 4'd{}, 7'd{}, {}}};\n",
          static_cast<int>(slot), at / 4, word_at(bytes, at));
    }
  }
  result.resize((result.size() + 3) / 4 * 4);
  for (size_t at = 0; at < result.size(); at += 4) {
    reads +=
        fmt::format("index = {}; @(negedge clk) if (rd_data !== {}) $display(\"%h\", rd_data);\n",
                    at / 4, word_at(result, at));
  }
  std::vector<std::string> files = tb::rtl_files();
  std::erase_if(files, [](const std::string& file) {
    return !tb::contains(file, "rtl/sha2/") && !tb::contains(file, "rtl/common/");
  });
  return tb::simulate(files, fmt::format(R"(
module bench;
  reg clk = 0, rst = 1, wr_enable = 0, req_valid = 0;
  reg [3:0] slot;
  reg [4:0] op;
  reg [6:0] index;
  reg [9:0] length, exp_bytes, prime_bytes;
  reg [31:0] wr_data;
  wire req_ready, rsp_valid;
  wire [2:0] status;
  wire [31:0] rd_data;
  {}
  initial repeat (20000) #1 clk = !clk;
  always @(posedge clk) if (!rst && ^{{req_ready, rsp_valid}} === 1'bx) $finish(0);

  initial begin
    @(posedge clk) @(negedge clk) rst = 0;
    {}
    @(negedge clk) {{wr_enable, req_valid}} = 2'b01;
    {{op, length, exp_bytes, prime_bytes}} = {{5'd{}, 10'd{}, 10'd{}, 10'd{}}};
    @(negedge clk) {{req_valid, op, length, exp_bytes, prime_bytes}} = {{1'b0, 35'bx}};
    while (!rsp_valid) @(negedge clk);
    $display("status %0d", status);
    {}
    $finish(0);
  end
endmodule
)",
                                         instance, writes, request.op, request.mod_bytes,
                                         request.exp_bytes, request.prime_bytes, reads));
}

}  // namespace

TEST_CASE("the manual's instance of the hash engine works as it stands") {
  CHECK(simulate(tb::example("docs/sha2.md", "verilog"),
                 {0, 3, 0, 0, {{Sha2::Slot::message, "abc"}}},
                 tb::openssl_sha2(256).digest("abc")) == "status 0\n");
}

TEST_CASE("pk_sha2 does each operation as its first") {
  const std::string instance = R"(pk_sha2 engine (
      .clk(clk), .rst(rst), .wr_enable(wr_enable), .wr_slot(slot), .wr_index(index),
      .wr_data(wr_data), .rd_slot(1'b0), .rd_index(index), .rd_data(rd_data),
      .req_valid(req_valid), .req_ready(req_ready), .req_op(op), .req_mod_bytes(length),
      .req_exp_bytes(exp_bytes), .req_prime_bytes(prime_bytes), .rsp_valid(rsp_valid),
      .rsp_ready(1'b0), .rsp_status(status));)";
  for (const int bits : {256, 384}) {
    for (const auto& [request, result] : tb::sha2_cases(bits)) {
      CAPTURE(request.op);
      const std::string whole = Sha2{}.run(request).result;  // with all of a state
      REQUIRE(whole.starts_with(result));
      CHECK(simulate(instance, request, whole) == "status 0\n");
    }
  }
  CHECK(simulate(instance, {Sha2::zeroize}, {'\0'}) == "status 0\n");
  CHECK(simulate(instance, {7}, {'\0'}) == "status 5\n");
}
