// The frames of rtl/board/pk_frame_rx.v: flags, escapes and a CRC-32 around a message.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sim::serial {

constexpr char flag = 0x7e;
constexpr char escape = 0x7d;
constexpr size_t max_message = 1020;

// Numbers travel low byte first.
void append_number(std::string& message, uint32_t value, int bytes);
uint32_t word_at(std::string_view message, size_t offset);

uint32_t crc32(std::string_view bytes);
std::string frame(std::string message);

class FrameReader {
 public:
  // The message, if this byte ends a frame that is whole.
  std::optional<std::string> take(char byte);

 private:
  std::string bytes_;
  bool escaped_ = false;
};

}  // namespace sim::serial
