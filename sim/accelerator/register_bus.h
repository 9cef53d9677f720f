// A way to an accelerator's registers: a simulated bus, or a serial line to a board.
#pragma once

#include <cstdint>
#include <span>

namespace sim {

// Offsets are in bytes. A read that the accelerator denies gives 0. Any function may throw; the
// exception then leaves the sim::Accelerator call that was under way.
class RegisterBus {
 public:
  virtual ~RegisterBus() = default;

  virtual uint32_t read32(uint32_t offset) = 0;
  virtual void write32(uint32_t offset, uint32_t value) = 0;
  // Consecutive words, and whether that is quicker than reading each.
  virtual bool has_bursts() const { return false; }
  virtual void read_words(uint32_t offset, std::span<uint32_t> words) {
    for (size_t i = 0; i < words.size(); ++i) words[i] = read32(offset + 4 * i);
  }
  // Sends any writes that are still queued. Called at the end of each operation.
  virtual void flush() {}

  // Lets time pass before a poll of the status: until the interrupt, or for a while.
  virtual void wait() {}
  // The polls after which the driver gives an operation up.
  virtual uint32_t max_polls() const { return 10'000; }
  // Completes the waveform, if there is one.
  virtual void close_wave() {}
};

}  // namespace sim
