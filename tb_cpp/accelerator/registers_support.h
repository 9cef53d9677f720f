// The accelerator at its registers, for tests that write their own programs.
#pragma once

#include "tb_cpp/accelerator/accelerator_support.h"

namespace tb {

constexpr uint32_t bit(unsigned position) { return 1U << position; }
constexpr uint8_t small = 0x80, drop = 0x80;

struct Step {
  unsigned operation, result;
  std::array<uint8_t, 9> sources{};
  unsigned mod_bytes = 4, exp_bytes = 4, expect = 0, result_y = drop, prime_bytes = 4;
};

inline void load_program(sim::SimulatedBus& bus, const std::vector<Step>& steps,
                         bool mark_last = true) {
  uint32_t offset = PK_REG_PROGRAM;
  for (const Step& step : steps) {
    const bool last = mark_last && &step == &steps.back();
    bus.write32(offset, step.operation % 32 | step.expect << PK_STEP_EXPECT |
                            (last ? bit(PK_STEP_LAST) : 0) | step.result << PK_STEP_RESULT |
                            step.result_y << PK_STEP_RESULT_Y |
                            step.sources[8] << PK_STEP_SOURCE_8);
    bus.write32(offset + 4, step.mod_bytes | step.exp_bytes << PK_LENGTH_EXP |
                                step.prime_bytes << PK_LENGTH_PRIME |
                                step.operation / 32 << PK_STEP_GROUP);
    for (int i = 0; i < 8; ++i) {
      bus.write(offset + 8 + i, 0x01010101U * step.sources[i], bit(i % 4), {});
    }
    offset += 16;
  }
}

class Registers : public sim::SimulatedBus {
 public:
  explicit Registers(int field = 0) : Registers{accelerator_on_bus(sim::Profile::fast, field)} {}
  explicit Registers(const std::string& model) : SimulatedBus{model, seeded()} {
    write32(PK_REG_IRQ_ENABLE, 1);
    control(PK_CONTROL_ZEROIZE);
    wait();
  }

  void control(unsigned command) { write32(PK_REG_CONTROL, bit(command)); }
  bool status(unsigned flag) { return (read32(PK_REG_STATUS) & bit(flag)) != 0; }
  unsigned code() { return read32(PK_REG_STATUS) >> PK_STATUS_CODE & 15; }
  unsigned step() { return read32(PK_REG_STATUS) >> PK_STATUS_STEP & 31; }
  bool readable(unsigned slot) { return read(slot_word(slot), {}).okay; }
  uint32_t value(unsigned slot, unsigned word = 0) { return read32(slot_word(slot, word)); }
  void set(const std::vector<uint32_t>& values) {
    for (size_t slot = 0; slot < values.size(); ++slot) write32(slot_word(slot), values[slot]);
  }

  void load(const std::vector<Step>& steps, bool mark_last = true) {
    load_program(*this, steps, mark_last);
  }

  unsigned run() {
    control(PK_CONTROL_START);
    wait();
    REQUIRE(interrupt());
    return code();
  }
  unsigned run(const std::vector<Step>& steps) {
    load(steps);
    return run();
  }
};

}  // namespace tb
