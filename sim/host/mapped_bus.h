// An accelerator whose registers are mapped from a Linux UIO device, or from a file.
#pragma once

#include <memory>
#include <string>

#include "sim/accelerator/register_bus.h"

namespace sim {

// Locks the device, and maps its first region. It polls, and does not use the interrupt. This and
// the bus's functions throw std::runtime_error.
std::unique_ptr<RegisterBus> open_mapped(const std::string& path);

}  // namespace sim
