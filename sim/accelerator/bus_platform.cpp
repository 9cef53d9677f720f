#include "sim/accelerator/bus_platform.h"

#include <algorithm>
#include <utility>

#include "driver/pkcore_registers.h"

namespace sim {

template <class Action>
void BusPlatform::guarded(void* self, Action action) {
  auto& platform = *static_cast<BusPlatform*>(self);
  if (platform.failure) return;
  try {
    action(platform);
  } catch (...) {
    platform.failure = std::current_exception();
  }
}

BusPlatform::BusPlatform(std::unique_ptr<RegisterBus> bus, Random random)
    : bus_{std::move(bus)}, random_{std::move(random)} {
  platform_.context = this;
  platform_.max_polls = bus_->max_polls();
  platform_.read = [](void* self, uint32_t offset) {
    uint32_t value = 0;
    guarded(self, [&](BusPlatform& it) { value = it.bus_->read32(offset); });
    return value;
  };
  if (bus_->has_bursts()) {
    platform_.read_words = [](void* self, uint32_t offset, uint32_t* words, size_t count) {
      std::fill_n(words, count, 0);
      guarded(self, [&](BusPlatform& it) { it.bus_->read_words(offset, {words, count}); });
    };
  }
  platform_.write = [](void* self, uint32_t offset, uint32_t value) {
    guarded(self, [&](BusPlatform& it) {
      it.started |= offset == PK_REG_CONTROL && value == 1U << PK_CONTROL_START;
      it.bus_->write32(offset, value);
    });
  };
  platform_.wait = [](void* self) { guarded(self, [](BusPlatform& it) { it.bus_->wait(); }); };
  platform_.random = [](void* self, uint8_t* bytes, size_t length) {
    bool filled = false;
    guarded(self, [&](BusPlatform& it) { filled = it.random_({bytes, length}); });
    return filled ? 0 : 1;
  };
}

}  // namespace sim
