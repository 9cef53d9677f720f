#include "sim/accelerator/bus_master.h"

#include <stdexcept>

namespace sim {

namespace {

constexpr int answer_limit = 16;

using Tick = std::function<void()>;

uint32_t word(Pin pin) { return pin.get().get_ui(); }

class AxiMaster : public BusMaster {
 public:
  AxiMaster(const Model& model, Tick tick)
      : tick_{std::move(tick)},
        aw_{model, "aw", "addr"},
        w_{model, "w", "data"},
        b_{model, "b", "resp"},
        ar_{model, "ar", "addr"},
        r_{model, "r", "resp"},
        strobes_{model["s_axi_wstrb"]},
        read_data_{model["s_axi_rdata"]} {}

  Answer read(uint32_t offset, Stalls stalls) override {
    ar_.payload.set(offset);
    return transfer(ar_, nullptr, r_, stalls);
  }

  bool write(uint32_t offset, uint32_t value, unsigned strobes, Stalls stalls) override {
    aw_.payload.set(offset);
    w_.payload.set(value);
    strobes_.set(strobes);
    return transfer(aw_, &w_, b_, stalls).okay;
  }

 private:
  struct Channel {
    Channel(const Model& model, const std::string& name, const std::string& payload)
        : valid{model["s_axi_" + name + "valid"]},
          ready{model["s_axi_" + name + "ready"]},
          payload{model["s_axi_" + name + payload]} {}
    Pin valid, ready, payload;
  };

  // Offers the address, and the data of a write, and takes the response. The slave's outputs come
  // from registers, so they can be read before the inputs are set.
  Answer transfer(const Channel& address, const Channel* data, const Channel& response,
                  Stalls stalls) {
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
        const Answer answer{response.payload.get() == 0, word(read_data_)};
        response.ready.set(1);
        tick_();
        response.ready.set(0);
        return answer;
      }
      tick_();
    }
    throw std::runtime_error{"the AXI slave did not answer"};
  }

  Tick tick_;
  Channel aw_, w_, b_, ar_, r_;
  Pin strobes_, read_data_;
};

// Wishbone and APB differ in little but their pins' names. A master of either holds one request
// until the slave ends it, and may follow it with the next at once.
struct HeldPins {
  const char* bus;
  Pin select, enable, writes, address, write_data, strobes, read_data, done, error;
  bool has_setup;     // `enable` rises a cycle after `select`
  int address_shift;  // the low bits of an offset that the bus does not carry
};

HeldPins wishbone_pins(const Model& model) {
  return {.bus = "Wishbone",
          .select = model["wb_cyc_i"],
          .enable = model["wb_stb_i"],
          .writes = model["wb_we_i"],
          .address = model["wb_adr_i"],
          .write_data = model["wb_dat_i"],
          .strobes = model["wb_sel_i"],
          .read_data = model["wb_dat_o"],
          .done = model["wb_ack_o"],
          .error = model["wb_err_o"],
          .has_setup = false,
          .address_shift = 2};
}

HeldPins apb_pins(const Model& model) {
  return {.bus = "APB",
          .select = model["s_apb_psel"],
          .enable = model["s_apb_penable"],
          .writes = model["s_apb_pwrite"],
          .address = model["s_apb_paddr"],
          .write_data = model["s_apb_pwdata"],
          .strobes = model["s_apb_pstrb"],
          .read_data = model["s_apb_prdata"],
          .done = model["s_apb_pready"],
          .error = model["s_apb_pslverr"],
          .has_setup = true,
          .address_shift = 0};
}

class HeldMaster : public BusMaster {
 public:
  HeldMaster(Model& model, Tick tick, const HeldPins& pins)
      : model_{model}, tick_{std::move(tick)}, pins_{pins} {}

  Answer read(uint32_t offset, Stalls stalls) override {
    pins_.writes.set(0);
    pins_.strobes.set(pins_.has_setup ? 0 : 0xf);  // as each bus asks of a read
    return transfer(offset, stalls);
  }

  bool write(uint32_t offset, uint32_t value, unsigned strobes, Stalls stalls) override {
    pins_.writes.set(1);
    pins_.write_data.set(value);
    pins_.strobes.set(strobes);
    return transfer(offset, stalls).okay;
  }

 private:
  bool ends() const { return pins_.done.high() || pins_.error.high(); }
  std::runtime_error fault(const std::string& what) const {
    return std::runtime_error{std::string{"the "} + pins_.bus + " slave " + what};
  }

  Answer transfer(uint32_t offset, Stalls stalls) {
    for (int cycle = 0; cycle < stalls.address; ++cycle) tick_();
    pins_.address.set(offset >> pins_.address_shift);
    pins_.select.set(1);
    pins_.enable.set(pins_.has_setup ? 0 : 1);
    model_.eval();
    if (ends()) throw fault("answered before it was asked");

    for (int cycle = 0; cycle < answer_limit; ++cycle) {
      tick_();
      pins_.enable.set(1);
      if (!ends()) continue;
      const Answer answer{!pins_.error.high(), word(pins_.read_data)};
      tick_();
      pins_.select.set(0);
      pins_.enable.set(0);
      return answer;
    }
    throw fault("did not answer");
  }

  Model& model_;
  Tick tick_;
  HeldPins pins_;
};

}  // namespace

std::unique_ptr<BusMaster> bus_master(Model& model, const Tick& tick) {
  if (model.has("s_axi_awvalid")) return std::make_unique<AxiMaster>(model, tick);
  return std::make_unique<HeldMaster>(
      model, tick, model.has("wb_cyc_i") ? wishbone_pins(model) : apb_pins(model));
}

}  // namespace sim
