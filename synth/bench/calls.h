// Whole calls of the driver on a fresh accelerator, with fixed operands and checked results.
#pragma once

#include <cstdint>
#include <string>

#include "golden/rsa.h"
#include "sim/base/setup.h"

namespace bench {

// With e = 65537.
golden::RsaKey fixed_rsa_key(int bits);

// The engines' cycles for "CURVE sign", "verify" or "ECDH", or "RSA-BITS private" or "public".
std::uint64_t call_cycles(sim::Profile profile, const std::string& operation, bool prepared);

// Markdown: first calls, and the binary curves' signatures, on `fast` and `lean`.
std::string calls_table();

}  // namespace bench
