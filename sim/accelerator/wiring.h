// Wires between the pins of Verilated models, for joined_accelerator.cpp. They run in every cycle,
// so they work on Verilator's own storage, which they take to be little-endian.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/model/rtl.h"

namespace sim {

void set_all_low(const Rtl& rtl);

class Bit {
 public:
  explicit Bit(const Port& port, int index = 0)
      : byte_{static_cast<uint8_t*>(port.data) + index / 8}, mask_(1U << index % 8) {}

  bool high() const { return (*byte_ & mask_) != 0; }
  void set(bool level) const { *byte_ = level ? *byte_ | mask_ : *byte_ & ~mask_; }

 private:
  uint8_t* byte_;
  uint8_t mask_;
};

// A lane is as wide as the other port, and lane 0 is the lowest. What does not fit throws
// std::logic_error.
class Wires {
 public:
  // The ports may differ in width by Verilator's padding to whole words.
  void add(const Port& to, const Port& from);
  void add_from_lane(const Port& to, const Port& from, int lane);
  void add_to_lane(const Port& to, int lane, const Port& from);

  void carry() const;

 private:
  void add_bits(const Port& to, int to_low, const Port& from, int from_low, int width);

  struct Block {
    void* to;
    const void* from;
    size_t bytes;
  };
  std::vector<Block> blocks_;
  std::vector<std::pair<Bit, Bit>> bits_;
};

}  // namespace sim
