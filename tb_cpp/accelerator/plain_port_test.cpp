// pk_accelerator_plain, driven as fast as its register port allows.
#include "tb_cpp/accelerator/accelerator_support.h"

using golden::Int;

namespace {

// It also holds the port to its promise that `read_data` shows nothing but answers.
class PlainBus : public sim::RegisterBus {
 public:
  PlainBus() { model_.reset(); }

  uint32_t read32(uint32_t offset) override {
    model_["read_address"].set(offset);
    model_["read"].set(1);
    tick();
    model_["read"].set(0);
    model_["read_address"].set(tb::random_bits(16));
    model_.tick();
    denied = model_["read_denied"].high();
    return read_data_.get().get_ui();
  }

  void write32(uint32_t offset, uint32_t value) override {
    model_["write_address"].set(offset);
    model_["write_data"].set(value);
    model_["write_strobes"].set(0xf);
    model_["write"].set(1);
    model_.eval();
    denied = model_["write_denied"].high();
    tick();
    model_["write"].set(0);
    model_["write_address"].set(tb::random_bits(16));
    model_["write_data"].set(tb::random_bits(32));
  }

  void wait() override {
    const sim::Pin irq = model_["irq"];
    for (int cycle = 0; cycle < 1000 && !irq.high(); ++cycle) tick();
  }

  // Two reads in consecutive cycles, which the port does not serve. The second is to be denied.
  void read_too_soon(uint32_t first, uint32_t second) {
    model_["read"].set(1);
    for (const uint32_t offset : {first, second}) {
      model_["read_address"].set(offset);
      tick();
    }
    model_["read"].set(0);
    tick();
  }

  bool denied = false;  // the last access
  int stray_words = 0;

 private:
  void tick() {
    model_.tick();
    if (read_data_.get() != 0) ++stray_words;
  }

  sim::Model model_{"accelerator_plain", tb::seeded()};
  sim::Pin read_data_ = model_["read_data"];
};

}  // namespace

TEST_CASE("the driver signs through the plain port, which shows no word but its answers") {
  sim::Accelerator accelerator{std::make_unique<PlainBus>()};
  const auto& curve = golden::prime_curve("P-192");
  const Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  const tb::Bytes digest = tb::random_bytes(24);

  const auto reply = accelerator.sign(curve, d, digest, k);

  REQUIRE(reply.code == PK_OK);
  CHECK(std::array{reply.r, reply.s} == tb::ecdsa(curve, d, digest, k));
  // Once the comb is built, the engine's MAX_BITS makes no difference.
  tb::Accelerator on_axi{0, sim::Profile::lean};
  on_axi.prepare(curve);
  CHECK(accelerator.sign(curve, d, digest, k).cycles.value() ==
        on_axi.sign(curve, d, digest, k).cycles.value());
  CHECK(dynamic_cast<PlainBus&>(accelerator.bus()).stray_words == 0);
}

TEST_CASE("the plain port denies an access from the very next cycle on, and then gives 0") {
  sim::Accelerator accelerator{std::make_unique<PlainBus>()};
  auto& bus = dynamic_cast<PlainBus&>(accelerator.bus());
  const uint32_t word = tb::slot_word(0);  // the slots' memory takes REG_ID's address for this one

  bus.write32(word, 0x12345678);
  CHECK_FALSE(bus.denied);
  CHECK(bus.read32(word) == 0x12345678);
  CHECK_FALSE(bus.denied);

  bus.write32(PK_REG_WRITE_ONLY, 1);
  CHECK(bus.read32(word) == 0);
  CHECK(bus.denied);
  bus.read_too_soon(PK_REG_ID, word);

  bus.write32(PK_REG_CONTROL, 1U << PK_CONTROL_ZEROIZE);
  bus.write32(word, 1);
  CHECK(bus.denied);
  CHECK(bus.stray_words == 0);
}

TEST_CASE("an abort in every cycle ends a program as soon as a single one does") {
  sim::Accelerator accelerator{std::make_unique<PlainBus>()};
  auto& bus = accelerator.bus();
  bus.write32(PK_REG_PROGRAM, PK_OP_ERASE << PK_STEP_OPERATION | 1U << PK_STEP_LAST);
  bus.write32(PK_REG_CONTROL, 1U << PK_CONTROL_START);

  for (int cycle = 0; cycle < 3; ++cycle) bus.write32(PK_REG_CONTROL, 1U << PK_CONTROL_ABORT);

  CHECK(bus.read32(PK_REG_STATUS) == (1U << PK_STATUS_DONE | PK_CODE_ABORTED << PK_STATUS_CODE));
}
