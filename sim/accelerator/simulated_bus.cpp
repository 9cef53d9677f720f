#include "sim/accelerator/simulated_bus.h"

namespace sim {

namespace {

constexpr int wait_cycles = 100'000;

}  // namespace

SimulatedBus::SimulatedBus(const std::string& model, const Setup& setup)
    : model_{model, setup}, master_{bus_master(model_, [this] { tick(); })}, irq_{model_["irq"]} {
  reset();
}

void SimulatedBus::tick() {
  model_.tick();
  ++cycles_;
}

void SimulatedBus::reset() {
  model_.reset();
  ++cycles_;
}

void SimulatedBus::idle(uint64_t cycles) {
  for (uint64_t i = 0; i < cycles; ++i) tick();
}

void SimulatedBus::wait() {
  for (int i = 0; i < wait_cycles && !irq_.high(); ++i) tick();
}

}  // namespace sim
