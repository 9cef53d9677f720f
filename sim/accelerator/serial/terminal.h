// A serial device of the operating system.
#pragma once

#include <string>

#include "sim/accelerator/serial/line.h"

namespace sim::serial {

// Any call may throw PortError.
class Terminal : public Line {
 public:
  // `port` is DEVICE or DEVICE@BAUD. The device is locked against other users of this class.
  explicit Terminal(const std::string& port);
  Terminal(const Terminal&) = delete;
  ~Terminal() override;

  std::string name() const override { return device_; }
  unsigned baud() const override { return baud_; }
  void send(const std::string& bytes) override;
  std::string receive(Clock::time_point deadline) override;

 private:
  void configure();
  bool await(short event, Clock::time_point deadline) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string device_;
  unsigned baud_ = 1'000'000;  // pk_arty_a7's default
  int descriptor_ = -1;
};

}  // namespace sim::serial
