// A two-way stream of bytes that may lose or damage any of them.
#pragma once

#include <chrono>
#include <string>

namespace sim::serial {

using Clock = std::chrono::steady_clock;

class Line {
 public:
  virtual ~Line() = default;

  // For messages.
  virtual std::string name() const = 0;
  virtual unsigned baud() const = 0;

  virtual void send(const std::string& bytes) = 0;
  // The bytes that have come, as soon as there are any; none once the deadline has passed.
  virtual std::string receive(Clock::time_point deadline) = 0;
};

}  // namespace sim::serial
