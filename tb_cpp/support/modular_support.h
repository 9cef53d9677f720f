// Seeded moduli and RSA keys.
#pragma once

#include <array>

#include "golden/rsa.h"
#include "sim/base/setup.h"

namespace tb {

inline constexpr std::array modular_profiles{sim::Profile::golden, sim::Profile::paper,
                                             sim::Profile::fast, sim::Profile::lean};

// An odd number of exactly `bits` bits, at least 2.
golden::Int random_modulus(int bits);

// A number below 2^bits, most of whose 32-bit parts are all 0 or all 1, or one off that.
golden::Int patterned(int bits);

// A key whose primes have exactly these lengths, at least 8, and whose modulus has their sum.
golden::RsaKey random_rsa_key(int p_bits, int q_bits, const golden::Int& e = 65537);

}  // namespace tb
