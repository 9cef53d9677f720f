// What the driver and the bus add to the engines' cycles.
#pragma once

#include <cstdint>

namespace bench {

// The cycles of a P-256 signature on `fast`, with a drawn nonce, in which no engine is busy. The
// simulated master never waits, so they are bus transfers and moves between slots.
std::uint64_t signature_overhead();

}  // namespace bench
