#include "sim/model/meter.h"

#include <verilated.h>
#include <verilated_syms.h>

#include <memory>

namespace sim {

namespace {

thread_local Usage* current = nullptr;

const VerilatedVar* find_wire(VerilatedContext& context, const char* name) {
  for (const auto& scope : *context.scopeNameMap()) {
    if (const VerilatedVar* wire = scope.second->varFind(name)) return wire;
  }
  return nullptr;
}

uint32_t value(const VerilatedVar& wire) {
  if (wire.vltype() == VLVT_UINT8) return *static_cast<const CData*>(wire.datap());
  if (wire.vltype() == VLVT_UINT16) return *static_cast<const SData*>(wire.datap());
  return *static_cast<const IData*>(wire.datap());
}

}  // namespace

Usage meter(const std::function<void()>& work) {
  Usage usage;
  current = &usage;
  const std::unique_ptr<Usage, void (*)(Usage*)> stop{current, [](Usage*) { current = nullptr; }};
  work();
  return usage;
}

void restart_meter() {
  if (current != nullptr) *current = {};
}

std::function<void()> meter_sampler(VerilatedContext& context) {
  if (current == nullptr) return {};
  const auto* phase = find_wire(context, "meter_phase");
  const auto* busy = find_wire(context, "meter_busy");
  const auto* units = find_wire(context, "meter_units");
  if (phase == nullptr || busy == nullptr || units == nullptr) return {};

  return [=, &usage = *current] {
    const uint32_t now = value(*phase);
    if (now == 0) return;
    ++(now == 1 ? usage.set_up : now == 2 ? usage.loop : usage.finish);
    usage.busy += value(*busy);
    usage.available += value(*units);
  };
}

}  // namespace sim
