// A simulated accelerator, with a master on its bus.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>

#include "sim/accelerator/bus_master.h"
#include "sim/accelerator/register_bus.h"
#include "sim/model/model.h"

namespace sim {

class SimulatedBus : public RegisterBus {
 public:
  using Stalls = BusMaster::Stalls;
  using Answer = BusMaster::Answer;

  // Any model with the ports of pk_accelerator, or of its top for Wishbone or APB; see also
  // joined_accelerator(). It is reset. A vault's secret and its entropy follow from the set-up's
  // seed.
  SimulatedBus(const std::string& model, const Setup& setup);

  uint32_t read32(uint32_t offset) override { return read(offset, stalls()).data; }
  void write32(uint32_t offset, uint32_t value) override { write(offset, value, 0xf, stalls()); }
  // Until the interrupt, or for 100,000 cycles.
  void wait() override;
  uint32_t max_polls() const override { return 1'000; }
  void close_wave() override { model_.close_wave(); }

  // As BusMaster's.
  Answer read(uint32_t offset, Stalls stalls) { return master_->read(offset, stalls); }
  bool write(uint32_t offset, uint32_t value, unsigned strobes, Stalls stalls) {
    return master_->write(offset, value, strobes, stalls);
  }

  void idle(uint64_t cycles);
  void reset();
  bool interrupt() const { return irq_.high(); }
  // Since power-up.
  uint64_t cycles() const { return cycles_; }
  Model& model() { return model_; }

  // Asked for each read32 and write32.
  std::function<Stalls()> stalls = [] { return Stalls{}; };
  // Asked in each cycle in which a vault's entropy port is ready. Nothing leaves it without a word.
  std::function<std::optional<uint32_t>()> entropy = [this] { return generator_(); };
  // Called after each clock edge, if it is set.
  std::function<void()> watcher;

 private:
  struct EntropyPort {
    Pin valid, ready, data;
  };

  void tick();

  Model model_;
  std::unique_ptr<BusMaster> master_;
  Pin irq_;
  std::mt19937 generator_;
  std::optional<EntropyPort> entropy_port_;
  uint64_t cycles_ = 0;
};

}  // namespace sim
