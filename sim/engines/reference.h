// The software reference behind the engines' interfaces, with the engines' refusals. It reports no
// cycles. A curve must outlive what is made for it.
#pragma once

#include <memory>

#include "sim/engines/curve_protocols.h"
#include "sim/engines/modular_engine.h"
#include "sim/engines/protocols_25519.h"

namespace sim {

std::unique_ptr<PointEngine> reference_points(const golden::Curve& curve);
std::unique_ptr<CurveProtocols> reference_protocols(const golden::Curve& curve);
std::unique_ptr<ModularEngine> reference_modular();
std::unique_ptr<HashEngine> reference_hash();
std::unique_ptr<Protocols25519> reference_25519();

}  // namespace sim
