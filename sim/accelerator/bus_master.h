// Masters for the buses of the accelerator's tops: AXI4-Lite, Wishbone and APB.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "sim/model/model.h"

namespace sim {

// Each transfer throws std::runtime_error if the slave does not answer, or answers out of turn.
class BusMaster {
 public:
  // The cycles for which the master holds back each of a transfer's parts. Wishbone and APB have
  // one part, which waits for `address`.
  struct Stalls {
    int address = 0, data = 0, response = 0;
  };
  struct Answer {
    bool okay;
    uint32_t data;
  };

  virtual ~BusMaster() = default;
  virtual Answer read(uint32_t offset, Stalls stalls) = 0;
  // Whether the slave took it without an error.
  virtual bool write(uint32_t offset, uint32_t value, unsigned strobes, Stalls stalls) = 0;
};

// The master for the bus whose pins the model has. It calls `tick` for each clock edge.
std::unique_ptr<BusMaster> bus_master(Model& model, const std::function<void()>& tick);

}  // namespace sim
