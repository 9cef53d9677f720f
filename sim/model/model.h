// A Verilated model: its pins by name, its clock and its waveform.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "golden/int.h"
#include "sim/base/setup.h"
#include "sim/model/rtl.h"

namespace sim {

// A handle on one port, valid while its model lives. Keep it where a loop would look it up often.
class Pin {
 public:
  explicit Pin(const Port& port) : port_{&port} {}

  int width() const { return port_->width; }
  bool fits(const golden::Int& value) const;
  // Throws std::out_of_range for a value that does not fit.
  void set(const golden::Int& value) const;
  golden::Int get() const;
  // Whether bit 0 is set.
  bool high() const;

 private:
  const Port* port_;
};

// Null if this program has no such model, or the model no such port.
const RtlMaker* find_maker(const std::string& name);
const Port* find_port(const Rtl& rtl, std::string_view name);
// Throws std::logic_error instead.
const Port& port_of(const Rtl& rtl, std::string_view name);

class Model {
 public:
  // The names of the models linked into this program, sorted.
  static std::vector<std::string> names();
  static bool exists(const std::string& name);

  // Powers the model up with random contents in every register and memory, and every pin low.
  // Throws Error (unsupported) if this program does not have it.
  explicit Model(const std::string& name, const Setup& setup = {});
  ~Model();

  bool has(std::string_view port) const;
  Pin operator[](std::string_view port) const;

  // Lets the outputs follow the inputs, without a clock edge.
  void eval();
  // One rising edge of `clk`. The outputs then show the new cycle.
  void tick();
  // Holds `rst` for one cycle.
  void reset();
  // Ticks until the pin is high, and returns how many ticks that took. Throws std::runtime_error
  // after `limit` ticks, so that a broken design cannot hang its caller.
  uint64_t tick_until(Pin pin, uint64_t limit);

  // For looking inside a model, and for after changing it there: see Rtl::settle.
  VerilatedContext& context();
  void settle();

  // Completes the waveform file, if there is one. Without this call no file appears.
  void close_wave();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sim
