// The host's side of rtl/board/pk_bridge.v: reads and writes that each happen once, in order, over
// a line that may lose or damage bytes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/accelerator/serial/frame.h"
#include "sim/accelerator/serial/line.h"

namespace sim::serial {

// Any call may throw PortError. The queued writes are then dropped, and the next call starts anew.
class Link {
 public:
  explicit Link(Line& line) : line_{line} {}

  // Opens a session, and refuses a board that failed its self-test. The first access does so too.
  void greet();

  // Queues a write. It goes out with the next read or flush, or once a frame is full.
  void write(uint32_t address, uint32_t word);
  std::vector<uint32_t> read(uint32_t address, size_t count);
  void flush();

 private:
  void add_command(uint8_t command, uint32_t address);
  std::string run_commands(size_t data_bytes);
  std::string exchange(uint8_t sequence, const std::string& commands, size_t data_bytes);
  [[noreturn]] void fail(const std::string& cause);

  Line& line_;
  FrameReader reader_;
  bool greeted_ = false;
  uint8_t sequence_ = 0;

  std::string commands_;
  // The queue's last command, which a write to the next address extends.
  size_t last_command_ = 0;
  uint32_t next_address_ = 0;
};

}  // namespace sim::serial
