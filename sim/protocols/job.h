// What the protocols give, and the sum of the cycles that it took.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/backend.h"

namespace sim {

// All are absent on `golden`. None is a part of another, but for the checks'.
struct Cycles {
  std::optional<uint64_t> cycles{};
  std::optional<uint64_t> setup_cycles{};          // if the set-up is `prepared`
  std::optional<uint64_t> nonce_cycles{};          // if the hardware derived ECDSA's nonce
  std::optional<uint64_t> decompression_cycles{};  // if it decompressed a public key
  SealedCycles sealed{};
};

struct Octets : Cycles {
  std::string bytes;
};

struct Verification : Cycles {
  bool valid;
  std::string fault;  // why not
};

// One use of an engine.
template <class Engine>
class Job : protected Cycles {
 public:
  Octets finish(std::string bytes) {
    engine_->close_wave();
    sealed = engine_->sealed_cycles();
    return {*this, std::move(bytes)};
  }

  // Valid if there is no fault.
  Verification verdict(const std::string& fault) { return {finish(""), fault.empty(), fault}; }

 protected:
  explicit Job(const Need& need) : engine_{engine_for<Engine>(need)} {
    if (need.setup.profile != Profile::golden) cycles = 0;
    if (cycles && need.setup.prepared) setup_cycles = 0;
  }

  void count(std::optional<uint64_t> more) {
    if (cycles) *cycles += more.value_or(0);
  }

  [[noreturn]] void refuse(Status status, const std::string& message) {
    engine_->close_wave();
    throw Error{status, message};
  }

  std::unique_ptr<Engine> engine_;
};

}  // namespace sim
