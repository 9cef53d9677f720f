#include "sim/accelerator/serial/serial_bus.h"

#include <algorithm>
#include <thread>

#include "sim/accelerator/serial/link.h"
#include "sim/accelerator/serial/port_error.h"
#include "sim/accelerator/serial/terminal.h"

namespace sim {

namespace {

// A round trip takes as long as some hundred bytes, so writes wait for the next read or flush.
class SerialBus : public RegisterBus {
 public:
  explicit SerialBus(const std::string& port) : terminal_{port} { link_.greet(); }

  uint32_t read32(uint32_t offset) override { return link_.read(offset, 1).front(); }

  bool has_bursts() const override { return true; }
  void read_words(uint32_t offset, std::span<uint32_t> words) override {
    const auto read = link_.read(offset, words.size());
    std::copy(read.begin(), read.end(), words.begin());
  }

  void write32(uint32_t offset, uint32_t value) override {
    polls_ = 0;
    link_.write(offset, value);
  }

  void flush() override { link_.flush(); }

  // The first poll carries the writes that start the operation, and must not wait.
  void wait() override {
    if (polls_ == poll_limit) {
      throw PortError{terminal_.name() + ": the accelerator does not finish; reset the board"};
    }
    if (polls_++ > 0) std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }

  uint32_t max_polls() const override { return poll_limit + 1; }

 private:
  // At least 5 s, however quick the port: ten times the longest operation at 50 MHz.
  static constexpr uint32_t poll_limit = 5000;

  serial::Terminal terminal_;
  serial::Link link_{terminal_};
  uint32_t polls_ = 0;
};

}  // namespace

std::unique_ptr<RegisterBus> open_port(const std::string& port) {
  return std::make_unique<SerialBus>(port);
}

}  // namespace sim
