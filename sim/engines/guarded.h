// What an engine that may use the vault tells besides its replies.
#pragma once

#include <cstdint>
#include <optional>

namespace sim {

// Of the last operation on a sealed key.
struct SealedCycles {
  std::optional<uint64_t> sealing_cycles{};  // apart from the operation's
  std::optional<uint64_t> check_cycles{};    // a part of the operation's
};

class Guarded {
 public:
  virtual ~Guarded() = default;
  virtual SealedCycles sealed_cycles() const { return {}; }
};

}  // namespace sim
