// The accelerator of a board, behind a serial port.
#pragma once

#include <memory>
#include <string>

#include "sim/accelerator/register_bus.h"

namespace sim {

// `port` is DEVICE or DEVICE@BAUD. Locks the device and greets the board. This and the bus's
// functions throw PortError.
std::unique_ptr<RegisterBus> open_port(const std::string& port);

}  // namespace sim
