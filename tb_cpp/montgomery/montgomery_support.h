// What the tests of pk_montgomery share.
#pragma once

#include "sim/engines/montgomery.h"
#include "tb_cpp/support/support.h"

namespace tb {

struct MontgomeryBuild {
  std::string model;
  int word_bits;
  int max_bits;

  sim::Montgomery power_up() const { return {model, {sim::Profile::fast, random_int(1, 1 << 30)}}; }
};

inline const MontgomeryBuild montgomery_fast{"montgomery_fast", 272, 4096};
inline const MontgomeryBuild montgomery_lean{"montgomery_lean", 96, 4096};
inline const MontgomeryBuild montgomery_tiny{"montgomery_tiny", 8, 120};

// The value of a reply that must be `ok`.
inline golden::Int value_of(const sim::ModularReply& reply) {
  REQUIRE(reply.status == sim::Status::ok);
  return reply.value;
}

}  // namespace tb
