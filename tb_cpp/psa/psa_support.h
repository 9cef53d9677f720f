// Mbed TLS with the PSA driver on a simulated accelerator, and its psa_* calls on strings.
#pragma once

#include <mbedtls/version.h>

#include <functional>
#include <mutex>
#include <string>

#include "golden/curve.h"
#include "golden/rsa.h"
#include "integrations/psa/pkcore_psa.h"
#include "sim/accelerator/bus_platform.h"
#include "sim/accelerator/simulated_bus.h"

// A packaged 3.6 passes no opaque key to the driver.
#if MBEDTLS_VERSION_MAJOR == 2 || defined(PK_PSA_REGISTERED)
#define PSA_HAS_OPAQUE_KEYS
#endif

namespace tb::psa {

// It counts the engines' cycles, and fails on request.
class Bus : public sim::SimulatedBus {
 public:
  Bus(int field, bool vault);

  uint32_t read32(uint32_t offset) override;
  void write32(uint32_t offset, uint32_t value) override;
  // Since power-up.
  uint64_t engine_cycles();

  bool unplugged = false;
  bool stuck = false;                // it stays busy until the next abort
  bool resets = false;               // in the next program
  uint32_t flipped = 0;              // in each word that is read from a slot
  bool spoils_signature = false;     // a sealed key's, on its way out
  uint32_t hidden_capabilities = 0;  // from pk_init

 private:
  bool running_ = false;
  uint64_t engine_cycles_ = 0;
};

// The library and an attached device, until the end of the scope.
class Rig {
 public:
  struct Options {
    int field = 0;
    uint32_t hidden_capabilities = 0, reserved_keys = 0;
    bool vault = false;
  };

  explicit Rig(const Options& options);
  Rig() : Rig{Options{}} {}
  ~Rig();

  Bus& bus() { return static_cast<Bus&>(platform_.bus()); }

  pk_device device{};
  pk_psa_config config{};
  bool has_random = true;
  std::recursive_mutex mutex;
  int depth = 0, deepest = 0;  // of the lock

 private:
  sim::BusPlatform platform_;
};

struct Result {
  psa_status_t status = PSA_SUCCESS;
  std::string bytes{};
  uint64_t cycles = 0;  // of the engines
};

// Gives the call a buffer of that size.
using Call = std::function<psa_status_t(uint8_t* output, size_t size, size_t* length)>;
Result call(const Call& function, size_t size = 2048);

// Both throw unless the call has succeeded there. By default, a short hash is not enough.
std::string on_device(const Result& result, uint64_t least_cycles = 400);
std::string in_library(const Result& result);

constexpr psa_key_type_t pair_on(psa_ecc_family_t family) {
  return PSA_KEY_TYPE_ECC_KEY_PAIR(family);
}
constexpr psa_key_type_t public_of(psa_key_type_t pair) {
  return PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(pair);
}

constexpr psa_key_type_t secp = pair_on(PSA_ECC_FAMILY_SECP_R1),
                         x25519 = pair_on(PSA_ECC_FAMILY_MONTGOMERY),
                         ed25519 = pair_on(PSA_ECC_FAMILY_TWISTED_EDWARDS),
                         rsa = PSA_KEY_TYPE_RSA_KEY_PAIR;
constexpr psa_algorithm_t ecdsa = PSA_ALG_ECDSA(PSA_ALG_SHA_256),
                          rfc6979 = PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_256),
                          pkcs1 = PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_SHA_256),
                          pss = PSA_ALG_RSA_PSS(PSA_ALG_SHA_256);

struct Kind {
  psa_key_type_t type;
  psa_algorithm_t alg, second_alg = 0;
  size_t bits = 0;
  psa_key_lifetime_t lifetime = PSA_KEY_LIFETIME_VOLATILE;
  psa_key_usage_t usage = PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH |
                          PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_EXPORT | PSA_KEY_USAGE_COPY;

  psa_key_attributes_t attributes() const;
};

inline Kind opaque(psa_key_type_t type, psa_algorithm_t alg, size_t bits = 0,
                   psa_algorithm_t second = 0) {
  return {type, alg, second, bits, PK_PSA_LIFETIME};
}

class Key {
 public:
  Key(const Kind& kind, const std::string& data);  // imports it
  explicit Key(const Kind& kind);                  // generates it
  Key(const Key&) = delete;
  ~Key() { psa_destroy_key(id); }

  // An algorithm of 0 is the kind's first.
  Result sign_hash(const std::string& digest, psa_algorithm_t alg = 0) const;
  Result sign_message(const std::string& message, psa_algorithm_t alg = 0) const;
  Result verify_hash(const std::string& digest, const std::string& signature,
                     psa_algorithm_t alg = 0) const;
  Result verify_message(const std::string& message, const std::string& signature,
                        psa_algorithm_t alg = 0) const;
  Result agree(const std::string& peer) const;
  // 32 bytes of the kind's second algorithm, which is ECDH with HKDF.
  Result agree_and_derive(const std::string& peer) const;
  Result public_key() const;
  Result exported() const;
  size_t bits() const;

  mbedtls_svc_key_id_t id = MBEDTLS_SVC_KEY_ID_INIT;
  Result made;

 private:
  Kind kind_;
};

// An opaque key's buffer, kept as a library might keep it for too long.
struct Buffer {
  Buffer(const Kind& kind, const std::string& data);  // imports it

  // By the attributes' algorithm.
  Result sign(const std::string& input) const;
  Result agree(const std::string& peer) const;
  Result public_key() const;
  Buffer copy(const Kind& kind) const;
  psa_status_t destroy() const;

  psa_key_attributes_t attributes;
  Result made;
};

Result hash(psa_algorithm_t alg, const std::string& message);

// ---- The other party: golden/ and OpenSSL ----

// A seeded key pair in PSA's formats.
struct CurvePair {
  explicit CurvePair(const std::string& curve_name);
  CurvePair(const std::string& curve_name, const std::string& private_key);

  bool verifies(const std::string& digest, const std::string& signature) const;
  // By RFC 6979.
  std::string signature(const std::string& digest, const std::string& hash = "sha256") const;
  std::string shared_secret(const CurvePair& peer) const;

  const golden::Curve& curve;
  size_t bytes;
  golden::Int d;
  golden::Point q;
  std::string secret, public_key;
};

struct RsaPair {
  RsaPair(int p_bits, int q_bits);

  std::string pkcs1_signature(const std::string& hash, const std::string& digest) const;
  std::string pss_signature(const std::string& hash, const std::string& digest, int salt) const;
  bool pss_verifies(const std::string& hash, const std::string& digest, int salt,
                    const std::string& signature) const;
  // The primitives, on a block as long as n.
  std::string sign_block(const std::string& block) const;
  std::string block_of(const std::string& signature) const;

  golden::RsaKey numbers;
  size_t bytes;
  std::string secret, public_key;
};

// HKDF-SHA-256 with no salt and no info, as Key::agree_and_derive has it.
std::string derived(const std::string& secret);
std::string flipped(std::string bytes, size_t at, int mask = 1);

}  // namespace tb::psa
