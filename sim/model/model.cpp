#include "sim/model/model.h"

#include <verilated.h>
#include <verilated_vcd_c.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "sim/base/output_file.h"
#include "sim/base/registry.h"
#include "sim/base/status.h"
#include "sim/model/meter.h"

// Verilator's run time links against this; each context keeps its own time.
double sc_time_stamp() { return 0; }

namespace sim {

namespace {

constexpr int lowest_word_first = -1;
constexpr int native_bytes = 0;

// A VCD stream into an OutputFile. It shows every operand, keys too.
class Wave : public VerilatedVcdFile {
 public:
  Wave(const std::string& path, Rtl& rtl) : file_{path, Readers::owner_only} {
    rtl.trace(vcd_);
    vcd_.open(path.c_str());
  }

  bool open(const std::string& /*name*/) override { return true; }
  void close() override {}
  ssize_t write(const char* bytes, ssize_t count) override {
    file_.write({bytes, static_cast<size_t>(count)});
    return count;  // commit() reports a failure; Verilator would abort
  }

  // Half a cycle lasts 5 ns on the time axis, a scale with no claim about the clock rate.
  void sample() { vcd_.dump(5000 * half_cycles_++); }
  void commit() {
    vcd_.close();
    file_.commit();
  }

 private:
  OutputFile file_;
  VerilatedVcdC vcd_{this};
  uint64_t half_cycles_ = 0;
};

}  // namespace

bool Pin::fits(const golden::Int& value) const {
  return value >= 0 && golden::bit_length(value) <= width();
}

void Pin::set(const golden::Int& value) const {
  if (!fits(value)) throw std::out_of_range{std::string{"too wide for port "} + port_->name};
  std::memset(port_->data, 0, port_->words * port_->word_size);
  mpz_export(port_->data, nullptr, lowest_word_first, port_->word_size, native_bytes, 0,
             value.get_mpz_t());
}

golden::Int Pin::get() const {
  golden::Int value;
  mpz_import(value.get_mpz_t(), port_->words, lowest_word_first, port_->word_size, native_bytes, 0,
             port_->data);
  return value;
}

bool Pin::high() const {
  if (port_->word_size == 1) return (*static_cast<const CData*>(port_->data) & 1) != 0;
  return golden::bit(get(), 0);
}

struct Model::State {
  VerilatedContext context;
  std::unique_ptr<Rtl> rtl;
  std::unique_ptr<Wave> wave;
  CData* clk = nullptr;
  const CData* rst = nullptr;
  std::function<void()> sample_meter;
};

const RtlMaker* find_maker(const std::string& name) {
  for (const auto& maker : registry<RtlMaker>()) {
    if (maker.name == name) return &maker;
  }
  return nullptr;
}

const Port* find_port(const Rtl& rtl, std::string_view name) {
  for (const Port& port : rtl.ports) {
    if (name == port.name) return &port;
  }
  return nullptr;
}

const Port& port_of(const Rtl& rtl, std::string_view name) {
  if (const Port* port = find_port(rtl, name)) return *port;
  throw std::logic_error{"the model has no port " + std::string{name}};
}

std::vector<std::string> Model::names() {
  std::vector<std::string> names;
  for (const auto& maker : registry<RtlMaker>()) names.push_back(maker.name);
  std::sort(names.begin(), names.end());
  return names;
}

bool Model::exists(const std::string& name) { return find_maker(name) != nullptr; }

Model::Model(const std::string& name, const Setup& setup) {
  const RtlMaker* maker = find_maker(name);
  if (maker == nullptr) throw Error{Status::unsupported, "this build has no model " + name};

  // Verilator seeds its generators through state that all threads share.
  static std::mutex power_up;
  const std::lock_guard lock{power_up};

  state_ = std::make_unique<State>();
  auto& context = state_->context;
  context.threads(1);
  context.randReset(2);
  context.randSeed(setup.seed);
  context.traceEverOn(!setup.wave.empty());
  state_->rtl = maker->make(context);

  for (const Port& port : state_->rtl->ports) {
    Pin{port}.set(0);
    if (std::string_view{port.name} == "clk") state_->clk = static_cast<CData*>(port.data);
    if (std::string_view{port.name} == "rst") state_->rst = static_cast<CData*>(port.data);
  }
  if (state_->rst != nullptr) state_->sample_meter = meter_sampler(context);
  if (!setup.wave.empty()) state_->wave = std::make_unique<Wave>(setup.wave, *state_->rtl);
  eval();
}

// A Verilated class unregisters itself from the thread's current context.
Model::~Model() { Verilated::threadContextp(&state_->context); }

bool Model::has(std::string_view port) const { return find_port(*state_->rtl, port) != nullptr; }

Pin Model::operator[](std::string_view port) const { return Pin{port_of(*state_->rtl, port)}; }

void Model::eval() {
  Verilated::threadContextp(&state_->context);
  state_->rtl->eval();
}

void Model::tick() {
  if (state_->clk == nullptr) throw std::logic_error{"the model has no clock"};
  for (const CData level : {0, 1}) {
    *state_->clk = level;
    eval();
    if (state_->wave) state_->wave->sample();
    if (level == 0 && state_->sample_meter && *state_->rst == 0) state_->sample_meter();
  }
}

void Model::reset() {
  const Pin rst = (*this)["rst"];
  rst.set(1);
  tick();
  rst.set(0);
  eval();
}

uint64_t Model::tick_until(Pin pin, uint64_t limit) {
  uint64_t ticks = 0;
  for (eval(); !pin.high(); ++ticks) {
    if (ticks == limit) {
      throw std::runtime_error{"the model gave no answer in " + std::to_string(limit) + " cycles"};
    }
    tick();
  }
  return ticks;
}

VerilatedContext& Model::context() { return state_->context; }

void Model::settle() { state_->rtl->settle(); }

void Model::close_wave() {
  if (!state_->wave) return;
  state_->wave->commit();
  state_->wave.reset();
}

}  // namespace sim
