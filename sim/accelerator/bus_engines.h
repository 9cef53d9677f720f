// The accelerator behind the engines' interfaces: what `--bus` and `--port` run.
//
// An operation for which the accelerator has no engine throws Error (unsupported).
#pragma once

#include <memory>

#include "sim/engines/curve_protocols.h"
#include "sim/engines/modular_engine.h"

namespace sim {

std::unique_ptr<PointEngine> bus_points(const golden::Curve& curve, const Setup& setup);
std::unique_ptr<ModularEngine> bus_modular(const Setup& setup);
std::unique_ptr<CurveProtocols> bus_protocols(const golden::Curve& curve, const Setup& setup);

}  // namespace sim
