// The accelerator behind the engines' interfaces: what `--bus` and `--port` run.
//
// An operation for which the accelerator has no engine throws Error (unsupported).
#pragma once

#include <memory>

#include "sim/accelerator/accelerator.h"
#include "sim/engines/curve_protocols.h"
#include "sim/engines/modular_engine.h"
#include "sim/engines/protocols_25519.h"

namespace sim {

std::unique_ptr<PointEngine> bus_points(const golden::Curve& curve, const Setup& setup);
std::unique_ptr<ModularEngine> bus_modular(const Setup& setup);
std::unique_ptr<CurveProtocols> bus_protocols(const golden::Curve& curve, const Setup& setup);
std::unique_ptr<HashEngine> bus_hash(const Setup& setup);
std::unique_ptr<Protocols25519> bus_25519(const Setup& setup);

// For those engines: the set-up's accelerator with this binary field, or for 0 with none.
std::shared_ptr<Accelerator> accelerator_for(const Setup& setup, int field);
Error no_engine_for(const std::string& what);

}  // namespace sim
