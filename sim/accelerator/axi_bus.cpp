#include "sim/accelerator/axi_bus.h"

#include <stdexcept>

namespace sim {

namespace {

constexpr int answer_limit = 16;
constexpr int wait_cycles = 100'000;

}  // namespace

AxiBus::Channel::Channel(const Model& model, const std::string& name, const std::string& payload)
    : valid{model["s_axi_" + name + "valid"]},
      ready{model["s_axi_" + name + "ready"]},
      payload{model["s_axi_" + name + payload]} {}

AxiBus::AxiBus(const std::string& model, const Setup& setup)
    : model_{model, setup},
      aw_{model_, "aw", "addr"},
      w_{model_, "w", "data"},
      b_{model_, "b", "resp"},
      ar_{model_, "ar", "addr"},
      r_{model_, "r", "resp"},
      strobes_{model_["s_axi_wstrb"]},
      read_data_{model_["s_axi_rdata"]},
      irq_{model_["irq"]} {
  reset();
}

void AxiBus::tick() {
  model_.tick();
  ++cycles_;
}

void AxiBus::reset() {
  model_.reset();
  ++cycles_;
}

void AxiBus::idle(uint64_t cycles) {
  for (uint64_t i = 0; i < cycles; ++i) tick();
}

void AxiBus::wait() {
  for (int i = 0; i < wait_cycles && !irq_.high(); ++i) tick();
}

// The slave's outputs come from registers, so they can be read before the inputs are set.
AxiBus::Answer AxiBus::transfer(const Channel& address, const Channel* data,
                                const Channel& response, Stalls stalls) {
  bool address_sent = false, data_sent = data == nullptr;
  const auto offer = [](const Channel& channel, bool& sent, bool due) {
    channel.valid.set(due && !sent ? 1 : 0);
    sent = sent || (due && channel.ready.high());
  };

  const int limit = stalls.address + stalls.data + stalls.response + answer_limit;
  for (int cycle = 0, held = 0; cycle < limit; ++cycle) {
    if (response.valid.high() && !(address_sent && data_sent)) {
      throw std::runtime_error{"the AXI slave answered before it was asked"};
    }
    offer(address, address_sent, cycle >= stalls.address);
    if (data != nullptr) offer(*data, data_sent, cycle >= stalls.data);
    if (response.valid.high() && held++ == stalls.response) {
      const Answer answer{response.payload.get() == 0,
                          static_cast<uint32_t>(read_data_.get().get_ui())};
      response.ready.set(1);
      tick();
      response.ready.set(0);
      return answer;
    }
    tick();
  }
  throw std::runtime_error{"the AXI slave did not answer"};
}

AxiBus::Answer AxiBus::read(uint32_t offset, Stalls stalls) {
  ar_.payload.set(offset);
  return transfer(ar_, nullptr, r_, stalls);
}

bool AxiBus::write(uint32_t offset, uint32_t value, unsigned strobes, Stalls stalls) {
  aw_.payload.set(offset);
  w_.payload.set(value);
  strobes_.set(strobes);
  return transfer(aw_, &w_, b_, stalls).okay;
}

}  // namespace sim
