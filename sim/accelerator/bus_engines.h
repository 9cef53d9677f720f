// The accelerator behind the engines' interfaces: what `--bus` and `--port` run.
//
// An operation for which the accelerator has no engine throws Error (unsupported).
#pragma once

#include "sim/engines/curve_protocols.h"
#include "sim/engines/modular_engine.h"

namespace sim {

// The same set-up, but through the bus if its profile has an accelerator.
Setup preferring_bus(Setup setup);

std::unique_ptr<PointEngine> make_bus_point_engine(const golden::Curve& curve, const Setup& setup);
std::unique_ptr<ModularEngine> make_bus_modular_engine(const Setup& setup);
std::unique_ptr<CurveProtocols> make_bus_protocols(const golden::Curve& curve, const Setup& setup);

}  // namespace sim
