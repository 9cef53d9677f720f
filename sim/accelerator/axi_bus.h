// An AXI4-Lite master on a simulated accelerator.
#pragma once

#include <functional>
#include <string>

#include "sim/accelerator/register_bus.h"
#include "sim/model/model.h"

namespace sim {

class AxiBus : public RegisterBus {
 public:
  // The cycles for which the master holds back each of a transfer's parts.
  struct Stalls {
    int address = 0, data = 0, response = 0;
  };
  struct Answer {
    bool okay;
    uint32_t data;
  };

  // Any model with pk_accelerator's ports; see also joined_accelerator(). It is reset.
  AxiBus(const std::string& model, const Setup& setup);

  uint32_t read32(uint32_t offset) override { return read(offset, stalls()).data; }
  void write32(uint32_t offset, uint32_t value) override { write(offset, value, 0xf, stalls()); }
  // Until the interrupt, or for 100,000 cycles.
  void wait() override;
  uint32_t max_polls() const override { return 1'000; }
  void close_wave() override { model_.close_wave(); }

  // Both throw std::runtime_error if the slave does not answer.
  Answer read(uint32_t offset, Stalls stalls);
  // Whether the response was OKAY.
  bool write(uint32_t offset, uint32_t value, unsigned strobes, Stalls stalls);

  void idle(uint64_t cycles);
  void reset();
  bool interrupt() const { return irq_.high(); }
  // Since power-up.
  uint64_t cycles() const { return cycles_; }
  Model& model() { return model_; }

  // Asked for each read32 and write32.
  std::function<Stalls()> stalls = [] { return Stalls{}; };

 private:
  struct Channel {
    Channel(const Model& model, const std::string& name, const std::string& payload);
    Pin valid, ready, payload;
  };

  void tick();
  // Offers the address, and the data of a write, and takes the response.
  Answer transfer(const Channel& address, const Channel* data, const Channel& response,
                  Stalls stalls);

  Model model_;
  Channel aw_, w_, b_, ar_, r_;
  Pin strobes_, read_data_, irq_;
  uint64_t cycles_ = 0;
};

}  // namespace sim
