// A fault of the serial port, the cable or the board.
#pragma once

#include <stdexcept>

namespace sim {

// Not an Error: those are answers, and a dead cable must never pass for a refused operand.
class PortError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

}  // namespace sim
