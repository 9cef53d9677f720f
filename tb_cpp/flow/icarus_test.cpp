// rtl/ in a second simulator, as a user's project would compile it. Icarus starts every register
// as x, so a result that depends on one shows it.
//
// The tops that have operand slots are in first_operation_test.cpp. The manual's examples of
// pk_montgomery and pk_koblitz run in those engines' own tests.
#include <fmt/format.h>

#include <utility>

#include "golden/modular.h"
#include "sim/base/files.h"
#include "tb_cpp/support/icarus.h"
#include "tb_cpp/support/known_answers.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using tb::rtl_files;
using tb::simulate;

namespace {

// One cycle of reset and one request, whose operands are x in all other cycles. The handshake's
// outputs must be known in every cycle, and the response while it is valid.
void check_answer(const std::string& engine, const tb::KnownAnswer& answer) {
  std::string pins, displays, expected;
  for (const auto& [pin, value] : answer.request) {
    pins += fmt::format(", .{}(req_valid ? 1024'd{} : 1024'bx)", pin, value.get_str());
  }
  for (const auto& [pin, value] : answer.response) {
    displays += fmt::format(R"($display("{0} %0d", engine.{0});)", pin);
    expected += fmt::format("{} {}\n", pin, value.get_str());
  }
  const std::string bench = fmt::format(R"(
module bench;
  reg clk = 0, rst = 1, req_valid = 0;
  {} engine (.clk(clk), .rst(rst), .req_valid(req_valid), .rsp_ready(1'b0){});

  initial repeat (200000) #1 clk = !clk;
  always @(posedge clk) if (!rst && ^{{engine.req_ready, engine.rsp_valid}} === 1'bx) $finish(0);

  initial begin
    @(posedge clk) @(negedge clk) {{rst, req_valid}} = 2'b01;
    @(negedge clk) req_valid = 0;
    while (!engine.rsp_valid) @(negedge clk);
    {}
    $finish(0);
  end
endmodule
)",
                                        engine, pins, displays);
  CAPTURE(engine);
  CHECK(simulate(rtl_files(), bench) == expected);
}

}  // namespace

TEST_CASE("a user's file that relies on implicit nets compiles after any one of ours") {
  const std::string user = R"(
module bench;
  assign implicit = 1'b1;
  initial #1 $display("%b", implicit);
endmodule
)";
  CHECK(simulate({}, "`default_nettype none" + user) != "1\n");
  for (const auto& file : rtl_files()) {
    CAPTURE(file);
    CHECK(simulate({file}, user) == "1\n");
  }
}

TEST_CASE("no file of rtl/ reads another by its path") {
  for (const auto& file : rtl_files()) {
    const std::string text = sim::read_file(file);
    CAPTURE(file);
    for (const char* word : {"`include", "$readmem", "$fopen"}) CHECK(!tb::contains(text, word));
  }
}

TEST_CASE("each curve needs its least MAX_BITS, and the accelerator tells the limit") {
  const auto [curves, bytes, on_fast, on_lean] =
      GENERATE(table<std::string, int, int, int>({{"P-192", 24, 192, 768},
                                                  {"P-224", 28, 224, 768},
                                                  {"P-256", 32, 256, 768},
                                                  {"P-384", 48, 1088, 1536},
                                                  {"P-521", 66, 1088, 1536}}));

  const auto longest = [](const char* profile, int bits) {
    const std::string both = simulate(rtl_files(), fmt::format(R"(
module bench;
  pk_accelerator #(.LADDER("none"), .KOBLITZ("none"), .MONTGOMERY("{}"), .MAX_BITS({})) pk ();
  initial $display("%2d %2d", pk.plain.body.core.CURVE_BYTES,
                   pk.plain.body.g_montgomery.montgomery.CURVE_BYTES);
endmodule
)",
                                                               profile, bits));
    CHECK(both.substr(0, 2) == both.substr(3, 2));
    return std::stoi(both);
  };
  for (const auto& [profile, bits] : {std::pair{"fast", on_fast}, {"lean", on_lean}}) {
    CAPTURE(curves, profile);
    CHECK(longest(profile, bits) >= bytes);
    CHECK(longest(profile, bits - 8) < bytes);
  }
}

TEST_CASE("the ladder gives a known answer in Icarus") {
  check_answer(R"(pk_ladder #(.M(163), .PROFILE("fast")))", tb::ladder_answer(163));
  check_answer(R"(pk_ladder #(.M(7), .PROFILE("lean")))", tb::ladder_answer(7));
  check_answer(R"(pk_ladder #(.M(7), .PROFILE("paper")))", tb::ladder_answer(7));
}

TEST_CASE("the blinded ladder gives a known answer in Icarus") {
  auto answer = tb::ladder_answer(7);
  answer.request["req_blind"] = 1;
  answer.request["req_random"] = tb::random_bits(32);
  answer.request["req_long_k"] = std::exchange(answer.request["req_k"], 0);
  check_answer(R"(pk_ladder_blinded #(.M(7), .PROFILE("fast")))", answer);
  check_answer(R"(pk_ladder_blinded #(.M(7), .PROFILE("lean")))", answer);
}

TEST_CASE("the Koblitz engine gives a known answer in Icarus") {
  check_answer("pk_koblitz", tb::koblitz_answer(163));
  check_answer(R"(pk_koblitz #(.RECODING("wtnaf")))", tb::koblitz_answer(163));
  check_answer(R"(pk_koblitz #(.M(7), .PROFILE("paper"), .RECODING("tjsf")))",
               tb::koblitz_answer(7));
}

TEST_CASE("the point adder gives a known answer in Icarus") {
  check_answer("pk_point_adder #(.M(163))", tb::point_adder_answer(163));
}

TEST_CASE("the paper Montgomery array gives known answers in Icarus") {
  constexpr int exponent_bits = 8, r_bits = 5 * 16;
  const Int r = golden::power_of_two(r_bits);
  const Int m = tb::random_modulus(78), a = tb::random_below(m), e = tb::random_bits(exponent_bits);
  const auto check = [&](tb::Pins request, const Int& result) {
    request.insert({{"req_a", a},
                    {"req_m", m},
                    {"req_m_prime", golden::montgomery_factor(m, 16)},
                    {"req_r_mod_m", r % m},
                    {"req_r2_mod_m", r * r % m}});
    check_answer("pk_montgomery_paper #(.WORDS(5))",
                 {request, tb::accepted({{"rsp_result", result}})});
  };
  check({{"req_power", 1}, {"req_exponent", e}, {"req_exponent_bits", exponent_bits}},
        golden::modular_power(a, e, m));
  check({{"req_power", 0}, {"req_b", 1}}, golden::montgomery_product(a, 1, m, r_bits));
}
