#include "synth/bench/driver_cost.h"

#include <array>
#include <stdexcept>

#include "golden/prime_curve.h"
#include "sim/accelerator/accelerator.h"
#include "sim/accelerator/simulated_bus.h"

namespace bench {

std::uint64_t signature_overhead() {
  sim::Accelerator accelerator{sim::Profile::fast, 0};
  const auto& bus = dynamic_cast<const sim::SimulatedBus&>(accelerator.bus());
  const std::array<uint8_t, 32> digest{};
  const auto& curve = golden::prime_curve("P-256");
  accelerator.prepare(curve);
  const std::uint64_t before = bus.cycles();
  const auto reply = accelerator.sign(curve, 1, digest);
  if (!reply.valid()) throw std::runtime_error{"the accelerator refuses to sign"};
  return bus.cycles() - before - reply.cycles.value();
}

}  // namespace bench
