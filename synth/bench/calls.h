// Whole calls of the driver on a fresh accelerator, with fixed operands and checked results.
#pragma once

#include <cstdint>
#include <string>

#include "golden/rsa.h"
#include "sim/base/setup.h"

namespace bench {

// With e = 65537.
golden::RsaKey fixed_rsa_key(int bits);

// The engines' cycles for "CURVE sign", "verify", "ECDH", "nonce" or "decompression"; "X25519
// exchange" or "keygen"; "Ed25519 sign" or "verify", of 32 bytes; or "RSA-BITS private" or
// "public".
std::uint64_t call_cycles(sim::Profile profile, const std::string& operation, bool prepared);

// Markdown: first calls, nonces, decompression and the binary curves' signatures, on `fast` and
// `lean`.
std::string calls_table();

}  // namespace bench
