// The slots of pk_binary_port that feed the ladder's blinding.
#include "sim/engines/ladder.h"
#include "tb_cpp/support/support.h"

using golden::Int;

TEST_CASE("the binary port keeps lambda and the long scalar until it is cleared") {
  constexpr int slot_px = 1, slot_random = 9, slot_long_k = 10;
  const int m = GENERATE(163, 233, 283, 409, 571);
  CAPTURE(m);
  sim::Model port{"binary_port_" + std::to_string(m)};
  const auto pulse = [&](const char* pin) {
    port[pin].set(1);
    port.tick();
    port[pin].set(0);
  };
  // Fills every index of the slot, and returns what was written.
  const auto fill = [&](int slot, bool ones) {
    Int all = 0;
    port["wr_slot"].set(slot);
    for (int index = 0; index < 128; ++index) {
      const Int word = ones ? Int{0xffffffffU} : tb::random_bits(32);
      port["wr_index"].set(index);
      port["wr_data"].set(word);
      pulse("wr_enable");
      all |= word << 32UL * index;
    }
    return all;
  };
  const auto check_zero = [&](std::initializer_list<const char*> pins) {
    for (const char* pin : pins) {
      CAPTURE(pin);
      CHECK(port[pin].get() == 0);
    }
  };

  for (const bool ones : {true, false}) {
    pulse("clear");
    check_zero({"blind", "random", "long_k", "too_wide"});

    const Int random = fill(slot_random, ones) % golden::power_of_two(m);
    CHECK(port["random"].get() == random);
    port["wr_slot"].set(slot_long_k);
    port["wr_index"].set(0);
    port.tick();  // no write
    check_zero({"blind", "long_k"});

    const Int long_k = fill(slot_long_k, ones) % golden::power_of_two(sim::Ladder::long_bits(m));
    check_zero({"too_wide", "secret_k", "k", "px", "py", "a_or_l", "b_or_qx", "qy"});

    fill(slot_px, false);
    CHECK(port["too_wide"].high());
    CHECK(port["blind"].high());
    CHECK(port["random"].get() == random);
    CHECK(port["long_k"].get() == long_k);
  }
}
