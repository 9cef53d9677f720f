// The accelerator at its registers, without the driver.
#include "tb_cpp/accelerator/registers_support.h"
#include "tb_cpp/ladder/ladder_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/process.h"

using tb::bit, tb::drop, tb::Registers, tb::slot_word, tb::small, tb::Step;

TEST_CASE(
    "the manual's accelerator compiles without the sources of the engines that it leaves out") {
  const tb::TempDir scratch;
  const auto example = scratch.write("example.v", tb::example("docs/accelerator.md", "verilog"));
  const auto finished = tb::run({"iverilog", "-g2005", "-Wportbind", "-t", "null", "-yrtl/top",
                                 "-yrtl/montgomery", "-yrtl/common", example});
  CHECK(finished.exit_code == 0);
  CHECK(finished.err.empty());
}

TEST_CASE("an accelerator with the ladder alone multiplies points, and supports nothing more") {
  tb::Accelerator accelerator{"accelerator_ladder_only"};
  CHECK(accelerator.device()->capabilities ==
        (bit(PK_CAPABILITIES_LADDER) | bit(PK_CAPABILITIES_ADDER) | 7 << PK_CAPABILITIES_FIELD));

  // A Koblitz curve, so that the driver has to do without that engine.
  golden::BinaryCurve curve = tb::small_curve(0, 1);
  curve.generator = curve.point_of_order_two();
  std::vector<golden::Point> points;
  for (int xy = 0; xy < 1 << 14; ++xy) {
    if (curve.contains({xy >> 7, xy & 127})) points.push_back({xy >> 7, xy & 127});
  }
  for (int round = 0; round < 50; ++round) {
    const golden::Point &p = points[tb::random_int(0, points.size() - 1)], &q = points[round];
    const golden::Int k = tb::random_bits(7), l = tb::random_bits(7);
    CHECK(accelerator.double_multiply(curve, k, p, l, q).point ==
          curve.add(curve.multiply(k, p), curve.multiply(l, q)));
  }

  curve.order = 29;
  const auto& prime = golden::prime_curve("P-256");
  CHECK(accelerator.sign(curve, 1, {}, 1).code == PK_UNSUPPORTED);
  CHECK(accelerator.multiply(prime, 1, prime.generator).code == PK_UNSUPPORTED);
  CHECK(accelerator.power(2, 2, 7).code == PK_UNSUPPORTED);
}

TEST_CASE("each write lands once, in the strobed bytes only") {
  Registers bus;
  std::array<uint32_t, 8> expected{};
  const auto stalls = [] {
    return Registers::Stalls{tb::random_int(0, 4), tb::random_int(0, 4), tb::random_int(0, 4)};
  };
  for (int round = 0; round < 500; ++round) {
    const unsigned word = tb::random_int(0, 7), strobes = tb::random_int(0, 15);
    const uint32_t data = tb::random_bits(32).get_ui();
    REQUIRE(bus.write(slot_word(30, 124 + word) + tb::random_int(0, 3), data, strobes, stalls()));
    for (int lane = 0; lane < 4; ++lane) {
      if ((strobes & bit(lane)) != 0) expected[word] ^= (expected[word] ^ data) & 0xffU << 8 * lane;
    }
    const unsigned other = tb::random_int(0, 7);
    REQUIRE(bus.read(slot_word(30, 124 + other), stalls()).data == expected[other]);
  }

  // A second START would be denied, or would run the step again.
  bus.set({1001, 1});
  bus.load({{PK_OP_SUM, 1, {0, 1, small + 1}}});
  for (const Registers::Stalls order : {Registers::Stalls{9, 0, 0}, {0, 9, 0}, {0, 0, 900}}) {
    REQUIRE(bus.write(PK_REG_CONTROL, bit(PK_CONTROL_START), 1, order));
    bus.wait();
  }
  bus.write(PK_REG_CONTROL, ~0U, 0xe, {});
  bus.write(PK_REG_IRQ_ENABLE, 0, 0xe, {});
  CHECK(bus.interrupt());
  CHECK(bus.value(1) == 4);
  bus.write(PK_REG_WRITE_ONLY, ~0U, 0x4, {});
  CHECK(bus.read32(PK_REG_WRITE_ONLY) == 0x00ff0000);
  CHECK_FALSE(bus.status(PK_STATUS_DENIED));
}

TEST_CASE("on AXI a read and a write may share their cycles") {
  Registers bus{sim::joined_accelerator(sim::Profile::fast, 0)};
  bus.set({0x1234});
  sim::Model& model = bus.model();
  model["s_axi_araddr"].set(slot_word(0));
  model["s_axi_awaddr"].set(slot_word(1));
  model["s_axi_wdata"].set(77);
  for (const int level : {1, 0}) {
    for (const char* pin : {"s_axi_arvalid", "s_axi_awvalid", "s_axi_wvalid"})
      model[pin].set(level);
    bus.idle(level == 1 ? 1 : 5);
  }
  REQUIRE((model["s_axi_rvalid"].high() && model["s_axi_bvalid"].high()));
  CHECK(model["s_axi_rdata"].get() == 0x1234);
  for (const int level : {1, 0}) {
    for (const char* pin : {"s_axi_rready", "s_axi_bready"}) model[pin].set(level);
    bus.idle(1);
  }
  CHECK(bus.value(1) == 77);
}

TEST_CASE("the accelerator denies what has no meaning, and everything that a program is using") {
  Registers bus;
  CHECK(bus.read32(PK_REG_ID) == PK_VALUE_ID);
  CHECK(bus.read32(PK_REG_VERSION) == PK_VALUE_VERSION);
  CHECK_FALSE(bus.write(PK_REG_ID, 0, 0xf, {}));
  CHECK(bus.status(PK_STATUS_DENIED));
  bus.control(PK_CONTROL_ACKNOWLEDGE);
  CHECK_FALSE(bus.status(PK_STATUS_DENIED));
  for (const uint32_t hole : {0x30, 0x1fc, 0x400, 0x3ffc, 0x8000, 0xc000}) {
    CHECK_FALSE(bus.write(hole, 1, 0xf, {}));
    CHECK_FALSE(bus.read(hole, {}).okay);
  }

  bus.set({1001, 2, 10});
  bus.load({{PK_OP_PRODUCT, 3, {0, 1, 1}}, {PK_OP_SUM, 3, {0, 3, 2}}});
  bus.control(PK_CONTROL_START);
  for (const uint32_t offset : {slot_word(2), PK_REG_PROGRAM + 16, PK_REG_WRITE_ONLY}) {
    CHECK_FALSE(bus.write(offset, ~0U, 0xf, {}));
  }
  CHECK_FALSE(bus.write(PK_REG_CONTROL, bit(PK_CONTROL_START), 0xf, {}));
  const auto answer = bus.read(slot_word(2), {});
  CHECK((!answer.okay && answer.data == 0));
  bus.wait();
  CHECK(bus.value(3) == 14);
}

TEST_CASE("the interrupt is a level, and an old one is never taken for a new one") {
  Registers bus;
  bus.set({1001, 2});
  REQUIRE(bus.run({{PK_OP_SUM, 1, {0, 1, 1}}}) == PK_OK);
  const uint32_t cycles = bus.read32(PK_REG_CYCLES);
  bus.control(PK_CONTROL_START);
  CHECK_FALSE(bus.interrupt());
  const uint64_t start = bus.cycles();
  CHECK_FALSE(bus.status(PK_STATUS_DONE));
  bus.wait();
  CHECK(bus.cycles() - start == cycles - 1);  // the write's response takes the first
  CHECK(bus.value(1) == 8);

  bus.write32(PK_REG_IRQ_ENABLE, 0);
  CHECK(bus.read32(PK_REG_IRQ_ENABLE) == 0);
  CHECK_FALSE(bus.interrupt());
  bus.write32(PK_REG_IRQ_ENABLE, 1);
  CHECK(bus.read32(PK_REG_IRQ_ENABLE) == 1);
  CHECK(bus.interrupt());
  bus.control(PK_CONTROL_ACKNOWLEDGE);
  bus.control(PK_CONTROL_ABORT);
  CHECK_FALSE(bus.interrupt());
  CHECK(bus.read32(PK_REG_STATUS) == 0);
}

TEST_CASE("a refused step ends its program, and raises the interrupt") {
  Registers bus;
  bus.set({1001, 2, 1000});
  const Step fine{PK_OP_SUM, 3, {0, 1, 1}}, never{PK_OP_SUM, 4, {0, 1, 1}};
  for (const auto& [step, code] : std::vector<std::pair<Step, unsigned>>{
           {{PK_OP_SUM, 4, {2, 1, 1}}, PK_BAD_MODULUS},
           {{PK_OP_SUM, 4, {0, 1, 1}, 0}, PK_BAD_MODULUS},
           {{PK_OP_SUM, 4, {0, 0, 1}}, PK_OUT_OF_RANGE},
           {{PK_OP_SHIFT, 4, {0, 1}, 513}, PK_OUT_OF_RANGE},
           {{PK_OP_REDUCE, 4, {0, 1}, 4, 9}, PK_OUT_OF_RANGE},
           {{15, 4}, PK_UNSUPPORTED},
           {{32 + 15, 4}, PK_UNSUPPORTED},
           {{64 + 15, 4}, PK_UNSUPPORTED},
           {{96, 4}, PK_UNSUPPORTED},
           {{PK_OP_BINARY_MULTIPLY, 4}, PK_UNSUPPORTED},
           {{PK_OP_KOBLITZ_DOUBLE_MULTIPLY, 4}, PK_UNSUPPORTED},
           {{PK_OP_BINARY_ADD, 4}, PK_UNSUPPORTED},
           {{PK_OP_SUM, drop, {0, 1, 1}, 4, 4, PK_EXPECT_ZERO}, PK_CODE_UNEXPECTED},
           {{PK_OP_DIFFERENCE, drop, {0, 1, 1}, 4, 4, PK_EXPECT_NONZERO}, PK_CODE_UNEXPECTED}}) {
    CAPTURE(step.operation, code);
    CHECK(bus.run({fine, step, never}) == code);
    CHECK(bus.step() == 1);
    CHECK(bus.value(4) == 0);
  }

  bus.load(std::vector<Step>(32, {PK_OP_SUM, 4, {0, 4, small + 1}}), false);
  CHECK(bus.run() == PK_OK);
  CHECK(bus.value(4) == 32);
}

TEST_CASE("a step reads the stated bytes and no more") {
  Registers bus{163};
  for (unsigned bytes = 0; bytes <= 9; ++bytes) {
    const unsigned shift = bytes % 8;
    const golden::Int value = tb::random_bits(128);
    const auto word = [](const golden::Int& of, int i) {
      return static_cast<uint32_t>(golden::Int{(of >> 32 * i) & 0xffffffffU}.get_ui());
    };
    for (int i = 0; i < 4; ++i) bus.write32(slot_word(1, i), word(value, i));
    REQUIRE(bus.run({{PK_OP_SHIFT, 1, {0, 1}, bytes, shift}}) == PK_OK);
    const golden::Int shifted = value % golden::power_of_two(8 * bytes) >> shift;
    for (unsigned i = 0; i < 4; ++i) {
      CHECK(bus.value(1, i) == word(i == 0 || 4 * i < bytes ? shifted : value, i));
    }
  }

  // 1·(0, 1) on y² + xy = x³ + 1, after a long scalar, and with a bit far above the field.
  const Step multiply{
      PK_OP_BINARY_MULTIPLY, 3, {0, small, small + 1, 2, small, small + 1}, 40, 40, 0, 4};
  bus.write32(slot_word(2), 1);
  bus.write32(slot_word(2, 9), 1);
  CHECK(bus.run({multiply}) == PK_OUT_OF_RANGE);
  bus.write32(slot_word(2, 9), 0);
  bus.write32(slot_word(4, 9), 5);
  CHECK(bus.run({multiply}) == PK_OK);
  CHECK(bus.value(4) == 1);
  CHECK(bus.value(4, 9) == 0);
}

TEST_CASE("what comes from a write-only slot is write-only, but for a protocol's result") {
  Registers bus{163};
  constexpr char hidden = 'h', refused = 'r', unused = '.';  // and 's' for shown
  // Slots 0 to 8 hold the sources. A letter gives the result's fate if that source is write-only.
  struct Row {
    unsigned operation;
    std::vector<uint32_t> values;
    std::string fates;
  };
  const std::vector<uint32_t> modular{23, 2, 3, 5}, rsa{33, 4, 0, 3, 3, 11, 1, 7, 2},
      prime{23, 17, 3, 2, 1, 1, 3, 17, 3}, ecdsa{23, 17, 3, 2, 1, 1, 7, 2, 1},
      scalars{7, 3, 0, 2, 0, 0, 0, 2, 1}, binary{0, 0, 1, 1, 1, 1, 1, 0, 1};
  for (const Row& row : std::vector<Row>{{PK_OP_MONTGOMERY_PRODUCT, modular, "hhh......"},
                                         {PK_OP_PRODUCT, modular, "hhh......"},
                                         {PK_OP_SUM, modular, "hhh......"},
                                         {PK_OP_DIFFERENCE, modular, "hhh......"},
                                         {PK_OP_REDUCE, modular, "hh......."},
                                         {PK_OP_POWER, modular, "hh.s....."},
                                         {PK_OP_POWER_PUBLIC, modular, "hh.r....."},
                                         {PK_OP_RSA_PRIVATE, rsa, "hh.rsssss"},
                                         {PK_OP_PRIME_MULTIPLY, prime, "hhhshh..."},
                                         {PK_OP_PRIME_DOUBLE_MULTIPLY, prime, "hhhhhhhhh"},
                                         {PK_OP_SIGNATURE_PRODUCT, modular, "hss......"},
                                         {PK_OP_PREPARE_KEY, rsa, "s...ss..."},
                                         {PK_OP_PREPARE_CURVE, prime, "sss.ss..."},
                                         {PK_OP_BASE_MULTIPLY, prime, "hhhshh..."},
                                         {PK_OP_SIGN, ecdsa, "hhhhhhhss"},
                                         {PK_OP_VERIFY, ecdsa, "rrrrrrrrr"},
                                         {PK_OP_ORDER_REDUCE, modular, "hh......."},
                                         {PK_OP_SIGN_SCALARS, scalars, "hh.h...ss"},
                                         {PK_OP_VERIFY_SCALARS, scalars, "h..h...hh"},
                                         {PK_OP_BINARY_MULTIPLY, binary, ".rrsrr..."},
                                         {PK_OP_KOBLITZ_DOUBLE_MULTIPLY, binary, ".rrr..rrr"},
                                         {PK_OP_BINARY_ADD, binary, ".rr.r..rr"},
                                         {PK_OP_SHIFT, modular, ".h......."}}) {
    for (unsigned source = 0; source < 9; ++source) {
      const char fate = row.fates[source];
      if (fate == unused) continue;
      CAPTURE(row.operation, source);
      bus.set(row.values);
      bus.write32(PK_REG_WRITE_ONLY, bit(source));
      const auto answer = bus.read(slot_word(source), {});
      CHECK((!answer.okay && answer.data == 0));

      const Step step{row.operation, 20, {0, 1, 2, 3, 4, 5, 6, 7, 8}, 1, 1, 0, 21, 1};
      CHECK(bus.run({step}) == (fate == refused ? PK_CODE_WRITE_ONLY : 0));
      CHECK(bus.readable(20) == (fate != hidden));
      CHECK(bus.readable(21) == (fate != hidden || row.values == modular || row.values == rsa));
      REQUIRE(bus.run({{PK_OP_ERASE, source}, {PK_OP_ERASE, 20}, {PK_OP_ERASE, 21}}) == PK_OK);
    }
  }
}

TEST_CASE("a slot becomes readable again only by being erased, whole") {
  Registers bus;
  bus.write32(slot_word(5, 127), 0x5ec2e7);
  bus.write32(PK_REG_WRITE_ONLY, bit(5));
  bus.write32(PK_REG_WRITE_ONLY, 0);
  REQUIRE(bus.run({{PK_OP_SHIFT, 5, {0, small}}}) == PK_OK);
  CHECK_FALSE(bus.readable(5));

  // The secret is copied to slot 6 and erased from there, and the abort comes in every cycle.
  bus.write32(slot_word(5), 0x5ec2e7);
  const std::vector<Step> steps{{PK_OP_SHIFT, 6, {0, 5}, 512, 0}, {PK_OP_ERASE, 6}};
  REQUIRE(bus.run(steps) == PK_OK);
  const uint32_t cycles = bus.read32(PK_REG_CYCLES);
  for (uint32_t delay = 0; delay <= cycles; ++delay) {
    CAPTURE(delay);
    bus.control(PK_CONTROL_START);
    bus.idle(delay);
    bus.control(PK_CONTROL_ABORT);
    bus.wait();
    REQUIRE((bus.value(6) == 0 && bus.value(6, 127) == 0));
    REQUIRE(bus.run() == PK_OK);
    REQUIRE(bus.readable(6));
  }

  bus.reset();
  CHECK(bus.read32(PK_REG_WRITE_ONLY) == ~0U);
  CHECK(bus.status(PK_STATUS_FRESH));
  bus.write32(PK_REG_IRQ_ENABLE, 1);
  bus.control(PK_CONTROL_ZEROIZE);
  bus.control(PK_CONTROL_ABORT);
  bus.wait();
  CHECK(bus.code() == PK_OK);
  CHECK_FALSE(bus.status(PK_STATUS_FRESH));
  CHECK(bus.read32(PK_REG_WRITE_ONLY) == 0);
  CHECK(bus.value(5, 127) == 0);
}

TEST_CASE("an abort or a reset in any cycle leaves the accelerator idle, and the next run right") {
  const bool resets = GENERATE(false, true);
  Registers bus;
  bus.set({1001, 2});
  const std::vector<Step> steps{{PK_OP_SUM, 2, {0, 1, 1}}, {PK_OP_SUM, 3, {0, 2, small + 3}}};
  REQUIRE(bus.run(steps) == PK_OK);
  const uint32_t cycles = bus.read32(PK_REG_CYCLES);

  for (uint32_t delay = 0; delay <= cycles; ++delay) {
    CAPTURE(resets, delay);
    bus.load(steps);
    bus.control(PK_CONTROL_START);
    bus.idle(delay);
    if (resets) {
      bus.reset();
      REQUIRE(bus.read32(PK_REG_STATUS) == bit(PK_STATUS_FRESH));
      bus.write32(PK_REG_IRQ_ENABLE, 1);
      bus.run({{PK_OP_ERASE, 0}, {PK_OP_ERASE, 1}, {PK_OP_ERASE, 2}, {PK_OP_ERASE, 3}});
    } else {
      bus.control(PK_CONTROL_ABORT);
      bus.idle(2);
      REQUIRE(bus.interrupt());
      if (delay + 4 < cycles) REQUIRE(bus.code() == PK_CODE_ABORTED);
    }
    bus.set({1001, delay});
    REQUIRE(bus.run(steps) == PK_OK);
    REQUIRE(bus.value(3) == (2 * delay + 3) % 1001);
    REQUIRE(bus.read32(PK_REG_CYCLES) == cycles);
  }
}
