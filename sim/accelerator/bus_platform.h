// The driver's pk_platform on a register bus.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <span>

#include "driver/pkcore.h"
#include "sim/accelerator/register_bus.h"

namespace sim {

// No exception may pass through the driver's C frames, so the first is kept. From then on the bus
// is left alone and its reads give 0, which ends the driver's call.
class BusPlatform {
 public:
  // Returns whether it has filled the bytes.
  using Random = std::function<bool(std::span<uint8_t>)>;

  BusPlatform(std::unique_ptr<RegisterBus> bus, Random random);
  BusPlatform(const BusPlatform&) = delete;
  BusPlatform& operator=(const BusPlatform&) = delete;

  const pk_platform* get() const { return &platform_; }
  RegisterBus& bus() { return *bus_; }

  std::exception_ptr failure;
  bool started = false;  // set by each start of a program

 private:
  template <class Action>
  static void guarded(void* self, Action action);

  std::unique_ptr<RegisterBus> bus_;
  Random random_;
  pk_platform platform_{};
};

}  // namespace sim
