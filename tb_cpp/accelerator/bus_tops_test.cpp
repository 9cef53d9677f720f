// pk_accelerator_wishbone and pk_accelerator_apb themselves. The driver's tests reach the same
// slaves through tb_bus_shell.
#include <fmt/format.h>

#include <regex>

#include "golden/sha2.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/icarus.h"
#include "tb_cpp/support/manual.h"

using tb::slot_word;

namespace {

// The Wishbone top, with a master that may give up.
class Wishbone : public tb::Accelerator {
 public:
  Wishbone() : tb::Accelerator{"wishbone_top"} {}

  // Asks for `cycles` cycles, and then lowers one of the two pins for one.
  void abandon(bool writes, uint32_t offset, uint32_t value, int cycles, const char* lowered) {
    pins_["wb_we_i"].set(writes ? 1 : 0);
    pins_["wb_adr_i"].set(offset / 4);
    pins_["wb_dat_i"].set(value);
    pins_["wb_sel_i"].set(0xf);
    pins_["wb_cyc_i"].set(1);
    pins_["wb_stb_i"].set(1);
    port().idle(cycles);
    pins_[lowered].set(0);
    pins_.eval();
    CHECK_FALSE(answers());
    port().idle(1);
    CHECK_FALSE(answers());
    CHECK(pins_["wb_dat_o"].get() == 0);
  }

 private:
  bool answers() const { return pins_["wb_ack_o"].high() || pins_["wb_err_o"].high(); }

  sim::Model& pins_ = port().model();
};

std::string parameters_of(const std::string& top) {
  const std::string text = sim::read_file("rtl/top/" + top + ".v");
  const size_t start = text.find("#(", text.find("\nmodule "));
  return text.substr(start, text.find("\n) (", start) - start);
}

}  // namespace

TEST_CASE("the driver hashes through each top, and is woken by its interrupt") {
  tb::Accelerator accelerator{GENERATE(as<std::string>{}, "wishbone_top", "apb_top")};
  const tb::Bytes bytes = tb::random_bytes(200);
  const std::string message{bytes.begin(), bytes.end()};
  std::string digest(32, 0);

  pk_defer(accelerator.device());
  REQUIRE(pk_hash(accelerator.device(), PK_SHA256, tb::in(message), tb::out(digest)) == PK_PENDING);
  CHECK_FALSE(accelerator.port().interrupt());
  accelerator.port().wait();
  CHECK(accelerator.port().interrupt());

  CHECK(pk_finish(accelerator.device()) == PK_OK);
  CHECK(digest == golden::sha2(256, message));
  CHECK_FALSE(accelerator.port().interrupt());
}

TEST_CASE("on Wishbone and APB a write takes two cycles and a read three, denied or not") {
  tb::Accelerator accelerator{GENERATE(as<std::string>{}, "wishbone_top", "apb_top")};
  sim::SimulatedBus& bus = accelerator.port();
  const uint32_t nowhere = 0x100, start = bus.cycles();

  CHECK(bus.write(slot_word(3), 0x11223344, 0xf, {}));
  CHECK(bus.write(slot_word(3), 0xaabbccdd, 0x6, {}));
  CHECK(bus.write(slot_word(3), 0, 0, {}));
  CHECK_FALSE(bus.write(nowhere, 1, 0xf, {}));
  CHECK(bus.cycles() - start == 4 * 2);

  const auto allowed = bus.read(slot_word(3), {}), denied = bus.read(nowhere, {});
  CHECK(bus.cycles() - start == 4 * 2 + 2 * 3);
  CHECK(allowed.okay);
  CHECK(allowed.data == 0x11bbcc44);
  CHECK_FALSE(denied.okay);
  CHECK(denied.data == 0);
}

TEST_CASE("an abandoned Wishbone access gets no answer, and leaves none for the next") {
  const char* lowered = GENERATE(as<const char*>{}, "wb_cyc_i", "wb_stb_i");
  Wishbone top;
  sim::SimulatedBus& bus = top.port();
  bus.write32(slot_word(1), 111);
  bus.write32(slot_word(2), 222);
  bus.write32(PK_REG_WRITE_ONLY, 1U << 3);

  for (const int cycles : {1, 2}) {
    CAPTURE(lowered, cycles);
    top.abandon(false, slot_word(1), 0, cycles, lowered);
    CHECK(bus.read32(slot_word(2)) == 222);
    top.abandon(false, slot_word(1), 0, cycles, lowered);
    CHECK_FALSE(bus.read(slot_word(3), {}).okay);
    top.abandon(false, slot_word(3), 0, cycles, lowered);
    CHECK(bus.write(slot_word(4), 444, 0xf, {}));
  }

  top.abandon(true, slot_word(1), 333, 1, lowered);
  CHECK(bus.read32(slot_word(1)) == 333);
}

TEST_CASE("each top has pk_accelerator's parameters, and passes each on") {
  const std::string top =
      GENERATE(as<std::string>{}, "pk_accelerator_wishbone", "pk_accelerator_apb");
  const std::string declared = parameters_of(top);
  CHECK(declared == parameters_of("pk_accelerator"));

  const std::string text = sim::read_file("rtl/top/" + top + ".v");
  const std::regex parameter{R"(\n *parameter [^=]*\b(\w+) +=)"};
  const std::sregex_iterator first{declared.begin(), declared.end(), parameter}, end;
  REQUIRE(first != end);
  for (auto found = first; found != end; ++found) {
    CAPTURE(top, found->str(1));
    CHECK(tb::contains(text, fmt::format(".{0}({0})", found->str(1))));
  }
}

TEST_CASE("the manual's instances work in Icarus, with x on each pin that the bus lets be") {
  const std::string bench = tb::example("docs/buses.md", "verilog") + R"(
module bench;
  reg clk = 0, rst = 1, select = 0, enable = 0, writes;
  reg [15:0] address;
  reg [31:0] data;
  reg [3:0] strobes;
  initial repeat (100) #1 clk = !clk;
  on_wishbone wishbone (.clk(clk), .rst(rst), .cyc(select), .stb(select), .we(writes),
                        .adr(address[15:2]), .dat_w(data), .sel(strobes));
  on_apb apb (.pclk(clk), .presetn(!rst), .psel(select), .penable(enable), .pwrite(writes),
              .paddr(address), .pwdata(data), .pstrb(strobes));
  always @(posedge clk) begin
    if (!rst && ^{wishbone.irq, wishbone.ack, wishbone.dat_r, apb.irq, apb.pready, apb.pslverr,
                  apb.prdata} === 1'bx) $display("an output is x at %0t", $time);
  end
  task access(input write, input [15:0] offset, input [31:0] value);
    begin
      {select, writes, address, data, strobes} = {1'b1, write, offset, value, {4{write}}};
      @(negedge clk) enable = 1;
      while (!apb.pready) @(negedge clk);
      $display("%b %h %b %h", wishbone.ack, wishbone.dat_r, apb.pslverr, apb.prdata);
      @(negedge clk) {select, enable, writes, address, data, strobes} = {2'b00, 53'bx};
      @(negedge clk);
    end
  endtask
  initial begin
    @(posedge clk) @(negedge clk) rst = 0;
    @(negedge clk) access(0, 16'h0000, 32'bx);  // REG_ID
    access(1, 16'h0014, 1);                     // REG_IRQ_ENABLE
    access(0, 16'h0014, 32'bx);
    access(0, 16'h4000, 32'bx);                 // a slot, which a reset leaves write-only
  end
endmodule
)";
  CHECK(tb::simulate(tb::rtl_files(), bench) ==
        "1 706b6372 0 706b6372\n"
        "1 00000000 0 00000000\n"
        "1 00000001 0 00000001\n"
        "1 00000000 1 00000000\n");
}
