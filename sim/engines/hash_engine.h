// The interface of SHA-2 and its HMAC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/message.h"
#include "sim/base/status.h"

namespace sim {

struct BytesReply {
  Status status = Status::ok;
  std::string bytes{};               // when the status is ok
  std::optional<uint64_t> cycles{};  // absent where no RTL ran
};

// `bits` is the digest's length: 224, 256, 384 or 512. Nothing is refused.
class HashEngine {
 public:
  virtual ~HashEngine() = default;

  virtual BytesReply digest(int bits, Message& message) = 0;
  virtual BytesReply hmac(int bits, std::string_view key, std::string_view message) = 0;
  // Completes the waveform that the Setup asked for.
  virtual void close_wave() {}
};

}  // namespace sim
