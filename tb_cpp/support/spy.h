// The whole state of a Verilated model, for the tests of zeroize.
#pragma once

#include <malloc.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/base/registry.h"
#include "sim/model/rtl.h"
#include "tb_cpp/support/support.h"

namespace tb {

// Verilator keeps every register and memory of a model inside one object, its symbol table.
// While this lives, the name `as` makes the model `name`, and that object can be read.
template <class Symbols>
class Spy {
 public:
  Spy(const std::string& name, const std::string& as) : target_{maker(as)}, saved_{target_.make} {
    target_.make = [this, make = maker(name).make](VerilatedContext& context) {
      // The padding between members would otherwise keep whatever the heap held before.
      mallopt(M_PERTURB, 0xff);
      auto rtl = make(context);
      mallopt(M_PERTURB, 0);
      for (const sim::Port& port : rtl->ports) {
        if (std::string{port.name} == "clk") clock_ = static_cast<const char*>(port.data);
      }
      return rtl;
    };
  }
  explicit Spy(const std::string& name) : Spy{name, name} {}
  Spy(const Spy&) = delete;
  ~Spy() { target_.make = saved_; }

  std::string state() const {
    REQUIRE(clock_ != nullptr);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
    return {clock_ - offsetof(Symbols, TOP.clk), sizeof(Symbols)};
#pragma GCC diagnostic pop
  }

 private:
  static sim::RtlMaker& maker(const std::string& name) {
    for (auto& candidate : sim::registry<sim::RtlMaker>()) {
      if (candidate.name == name) return candidate;
    }
    throw std::logic_error{"no model " + name};
  }

  sim::RtlMaker& target_;
  decltype(sim::RtlMaker::make) saved_;
  const char* clock_ = nullptr;
};

inline std::vector<size_t> differences(const std::string& first, const std::string& second) {
  std::vector<size_t> offsets;
  for (size_t i = 0; i < first.size(); ++i) {
    if (first[i] != second[i]) offsets.push_back(i);
  }
  return offsets;
}

}  // namespace tb
