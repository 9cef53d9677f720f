// sim::Rtl for one Verilated class. Only the units that mk/scripts/verilate.sh writes include this.
#pragma once

#include <verilated.h>
#include <verilated_vcd_c.h>

#include "sim/base/registry.h"
#include "sim/model/rtl.h"

// Verilator marks the code that runs once. It is half of a model, and not worth optimizing.
#if defined(__GNUC__) && !defined(__clang__)
#undef VL_ATTR_COLD
#define VL_ATTR_COLD __attribute__((cold, optimize("O0")))
#endif

namespace sim {

template <class Storage>
Port port(const char* name, Storage& storage, int width) {
  const size_t word_size = width > 64 ? sizeof(EData) : sizeof(Storage);
  return {name, &storage, word_size, sizeof(Storage) / word_size, width};
}

template <class Top>
class VerilatedRtl : public Rtl {
 public:
  using PortLister = std::vector<Port> (*)(Top&);
  using Settler = void (*)(Top&);

  VerilatedRtl(VerilatedContext& context, PortLister list, Settler settler) : top_{&context} {
    ports = list(top_);
    if (settler != nullptr) settle = [this, settler] { settler(top_); };
  }
  void eval() override { top_.eval(); }
  void trace(VerilatedVcdC& wave) override { top_.trace(&wave, 99); }

 private:
  Top top_;
};

template <class Top>
struct RegisterRtl : Register<RtlMaker> {
  RegisterRtl(const char* name, typename VerilatedRtl<Top>::PortLister list,
              typename VerilatedRtl<Top>::Settler settler = nullptr)
      : Register{{name, [=](VerilatedContext& context) {
                    return std::make_unique<VerilatedRtl<Top>>(context, list, settler);
                  }}} {}
};

}  // namespace sim
