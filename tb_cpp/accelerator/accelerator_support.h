// An accelerator for tests, with its bus master in reach, and ECDSA by the reference.
#pragma once

#include <array>
#include <vector>

#include "driver/pkcore_registers.h"
#include "golden/binary_curve.h"
#include "golden/prime_curve.h"
#include "sim/accelerator/accelerator.h"
#include "sim/accelerator/driver_values.h"
#include "sim/accelerator/joined_accelerator.h"
#include "sim/accelerator/simulated_bus.h"
#include "sim/base/octets.h"
#include "tb_cpp/support/bus.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"

template <>
struct Catch::StringMaker<pk_status> {
  static std::string convert(pk_status status) { return pk_status_name(status); }
};

namespace tb {

using Bytes = std::vector<uint8_t>;

inline Bytes random_bytes(size_t count) {
  Bytes bytes(count);
  for (uint8_t& byte : bytes) byte = random_int(0, 255);
  return bytes;
}

// A byte string for the driver to read, and one for it to write.
inline pk_number in(std::string_view bytes) { return sim::driver_bytes(bytes); }
inline uint8_t* out(std::string& bytes) { return sim::writable_data(bytes); }

// Pieces of uneven sizes up to `most`, some of them empty.
inline std::vector<pk_number> pieces(std::string_view whole, int most) {
  std::vector<pk_number> all;
  while (!whole.empty()) {
    all.push_back(in(whole.substr(0, random_int(0, most))));
    whole.remove_prefix(all.back().length);
  }
  return all;
}

inline int bits_of(pk_sha sha) { return 8 * static_cast<int>(pk_digest_bytes(sha)); }
inline constexpr std::array<pk_sha, 4> all_shas{PK_SHA224, PK_SHA256, PK_SHA384, PK_SHA512};

inline sim::Setup seeded(sim::Profile profile = sim::Profile::fast) {
  return {profile, random_int(1, 1 << 30)};
}

class Accelerator : public sim::Accelerator {
 public:
  explicit Accelerator(const std::string& model, const sim::Setup& setup = seeded())
      : sim::Accelerator{std::make_unique<sim::SimulatedBus>(model, setup)} {
    random = [](std::span<uint8_t> bytes) {
      for (uint8_t& byte : bytes) byte = random_int(0, 255);
      return true;
    };
  }
  explicit Accelerator(int field = 0, sim::Profile profile = sim::Profile::fast)
      : Accelerator{accelerator_on_bus(profile, field)} {}

  sim::SimulatedBus& port() { return static_cast<sim::SimulatedBus&>(bus()); }
};

constexpr uint32_t slot_word(unsigned slot, unsigned word = 0) {
  return PK_REG_SLOTS + 512 * slot + 4 * word;
}

// Whether the bus can read the first four of these bytes, either way round, in the first `words`
// words of any slot.
inline bool on_show(sim::SimulatedBus& bus, std::string_view secret, unsigned words = 16) {
  const uint32_t backward = sim::from_octets(secret.substr(0, 4)).get_ui();
  bool found = false;
  for (unsigned slot = 0; slot < 32; ++slot) {
    for (unsigned word = 0; word < words; ++word) {
      const uint32_t value = bus.read32(slot_word(slot, word));
      found |= value == backward || value == __builtin_bswap32(backward);
    }
  }
  return found;
}

// FIPS 186-5, 6.4.1.
inline std::array<golden::Int, 2> ecdsa(const golden::Curve& curve, const golden::Int& d,
                                        const Bytes& digest, const golden::Int& k) {
  const golden::Int& n = curve.order;
  golden::Int z = 0, inverse;
  for (const uint8_t byte : digest) z = 256 * z + byte;
  z >>= std::max(0, 8 * static_cast<int>(digest.size()) - golden::bit_length(n));
  mpz_invert(inverse.get_mpz_t(), k.get_mpz_t(), n.get_mpz_t());
  const golden::Int r = curve.multiply(k, curve.generator).x % n;
  return {r, (z + r * d) * inverse % n};
}

// y² = x³ + x + 1 modulo 23 has 28 points.
inline golden::PrimeCurve curve_with_cofactor() {
  golden::PrimeCurve curve{23, 1, 1};
  curve.generator = {17, 3};
  curve.order = 7;
  curve.cofactor = 4;
  return curve;
}

// A key of 16 bytes, with p < q, for tests that are not about RSA itself.
inline golden::RsaKey small_rsa_key() {
  for (const golden::Int e = 65537;;) {
    golden::Int p = random_bits(53) + (golden::Int{1} << 54),
                q = random_bits(71) + (golden::Int{1} << 72), d;
    mpz_nextprime(p.get_mpz_t(), p.get_mpz_t());
    mpz_nextprime(q.get_mpz_t(), q.get_mpz_t());
    const golden::Int totient = (p - 1) * (q - 1);
    if (mpz_invert(d.get_mpz_t(), e.get_mpz_t(), totient.get_mpz_t()) != 0) {
      return *golden::rsa_key_from_primes(p, q, e, d);
    }
  }
}

}  // namespace tb
