#include "sim/accelerator/serial/frame.h"

#include <utility>

namespace sim::serial {

namespace {
constexpr char flip = 0x20;
constexpr size_t crc_bytes = 4;
}  // namespace

void append_number(std::string& message, uint32_t value, int bytes) {
  for (int i = 0; i < bytes; ++i) message += static_cast<char>(value >> (8 * i));
}

uint32_t word_at(std::string_view message, size_t offset) {
  uint32_t word = 0;
  for (size_t i = 4; i-- > 0;) word = word << 8 | static_cast<uint8_t>(message.at(offset + i));
  return word;
}

uint32_t crc32(std::string_view bytes) {
  constexpr uint32_t polynomial = 0xedb88320;
  uint32_t remainder = ~0U;
  for (const char byte : bytes) {
    remainder ^= static_cast<uint8_t>(byte);
    for (int i = 0; i < 8; ++i) remainder = (remainder >> 1) ^ ((remainder & 1) * polynomial);
  }
  return ~remainder;
}

std::string frame(std::string message) {
  append_number(message, crc32(message), crc_bytes);
  std::string bytes{flag};
  for (const char byte : message) {
    if (byte == flag || byte == escape) {
      bytes += {escape, static_cast<char>(byte ^ flip)};
    } else {
      bytes += byte;
    }
  }
  return bytes + flag;
}

std::optional<std::string> FrameReader::take(char byte) {
  const bool escaped = std::exchange(escaped_, byte == escape);
  if (byte == escape) return std::nullopt;
  if (byte != flag) {
    // One byte too many is enough to refuse the frame.
    if (bytes_.size() <= max_message + crc_bytes) bytes_ += escaped ? byte ^ flip : byte;
    return std::nullopt;
  }

  std::string message = std::exchange(bytes_, {});
  if (escaped || message.size() <= crc_bytes || message.size() > max_message + crc_bytes) {
    return std::nullopt;
  }
  const uint32_t crc = word_at(message, message.size() - crc_bytes);
  message.resize(message.size() - crc_bytes);
  if (crc != crc32(message)) return std::nullopt;
  return message;
}

}  // namespace sim::serial
