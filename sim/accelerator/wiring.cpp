#include "sim/accelerator/wiring.h"

#include <cstring>
#include <stdexcept>
#include <string>

namespace sim {

namespace {

size_t size(const Port& port) { return port.words * port.word_size; }

std::logic_error misfit(const Port& port) {
  return std::logic_error{std::string{"cannot wire up "} + port.name};
}

}  // namespace

void set_all_low(const Rtl& rtl) {
  for (const Port& port : rtl.ports) std::memset(port.data, 0, size(port));
}

void Wires::add(const Port& to, const Port& from) {
  if (size(to) != size(from)) throw misfit(to);
  blocks_.push_back({to.data, from.data, size(to)});
}

void Wires::add_from_lane(const Port& to, const Port& from, int lane) {
  add_bits(to, 0, from, lane * to.width, to.width);
}

void Wires::add_to_lane(const Port& to, int lane, const Port& from) {
  add_bits(to, lane * from.width, from, 0, from.width);
}

void Wires::add_bits(const Port& to, int to_low, const Port& from, int from_low, int width) {
  if (to_low + width > to.width || from_low + width > from.width) throw misfit(to);
  if (to.width == from.width) return add(to, from);
  if (width % 8 == 0) {
    return blocks_.push_back({static_cast<uint8_t*>(to.data) + to_low / 8,
                              static_cast<const uint8_t*>(from.data) + from_low / 8,
                              static_cast<size_t>(width / 8)});
  }
  for (int i = 0; i < width; ++i) bits_.emplace_back(Bit{to, to_low + i}, Bit{from, from_low + i});
}

void Wires::carry() const {
  for (const auto& [to, from, bytes] : blocks_) {
    if (bytes == 1) {
      *static_cast<uint8_t*>(to) = *static_cast<const uint8_t*>(from);
    } else {
      std::memcpy(to, from, bytes);
    }
  }
  for (const auto& [to, from] : bits_) to.set(from.high());
}

}  // namespace sim
