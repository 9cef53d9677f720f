// Which engine runs an operation. backend.cpp has the one table that decides it.
#pragma once

#include <memory>
#include <variant>

#include "sim/engines/curve_protocols.h"
#include "sim/engines/koblitz.h"
#include "sim/engines/modular_engine.h"
#include "sim/engines/protocols_25519.h"

namespace sim {

// The protocols and the hash go through the accelerator wherever the profile has one. The rest do
// so only with `setup.bus`.
enum class Operation {
  multiply,         // PointEngine: k·P
  double_multiply,  // PointEngine: k·P + l·Q
  curve_keys,       // CurveProtocols: public keys, validation and shared secrets
  curve_protocol,   // CurveProtocols: those and ECDSA
  modular,          // ModularEngine
  rsa_protocol,     // ModularEngine, for a signature
  protocol_25519,   // Protocols25519
  hash,             // HashEngine
};

struct Need {
  Operation operation;
  Setup setup;
  const golden::Curve* curve = nullptr;  // of the operations on points; it must outlive the engine
  Recoding recoding = Recoding::jtdfe;   // of the Koblitz engine, where that is not on a bus
};

using AnyEngine = std::variant<std::unique_ptr<PointEngine>, std::unique_ptr<CurveProtocols>,
                               std::unique_ptr<ModularEngine>, std::unique_ptr<Protocols25519>,
                               std::unique_ptr<HashEngine>>;

// Throws Error (unsupported) when no engine of this build fits.
AnyEngine any_engine_for(const Need& need);

// The same, as the interface that stands beside the operation above.
template <class Interface>
std::unique_ptr<Interface> engine_for(const Need& need) {
  return std::get<std::unique_ptr<Interface>>(any_engine_for(need));
}

}  // namespace sim
