#include "sim/accelerator/simulated_bus.h"

namespace sim {

namespace {

constexpr int wait_cycles = 100'000;

}  // namespace

SimulatedBus::SimulatedBus(const std::string& model, const Setup& setup)
    : model_{model, setup},
      master_{bus_master(model_, [this] { tick(); })},
      irq_{model_["irq"]},
      generator_(setup.seed) {
  if (model_.has("device_secret")) {
    golden::Int secret;
    for (int bits = 0; bits < model_["device_secret"].width(); bits += 32) {
      secret = secret << 32 | generator_();
    }
    model_["device_secret"].set(secret);
    entropy_port_ = {model_["entropy_valid"], model_["entropy_ready"], model_["entropy_data"]};
  }
  reset();
}

void SimulatedBus::tick() {
  if (entropy_port_ && entropy_port_->ready.high()) {
    const std::optional<uint32_t> word = entropy();
    entropy_port_->valid.set(word ? 1 : 0);
    entropy_port_->data.set(word.value_or(0));
  }
  model_.tick();
  ++cycles_;
  if (watcher) watcher();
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
