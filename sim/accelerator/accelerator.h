// The C driver, on any register bus, with the reference's numbers and curves.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "driver/pkcore.h"
#include "golden/curve.h"
#include "golden/rsa.h"
#include "sim/accelerator/bus_platform.h"
#include "sim/base/setup.h"
#include "sim/base/status.h"
#include "sim/engines/guarded.h"

namespace sim {

// The field that an accelerator needs for a curve: m, or 0 for a prime curve.
int binary_field_of(const golden::Curve& curve);

// Each call is one call of the driver. A refusal comes back in the reply. A timeout, a missing
// device or a failed random source throws std::runtime_error.
class Accelerator {
 public:
  using Int = golden::Int;
  using Digest = std::span<const uint8_t>;

  struct Reply {
    pk_status code = PK_OK;  // the driver's
    // The same, but ok for PK_BAD_SIGNATURE, out_of_range for PK_BAD_NONCE, and bad_input for
    // PK_MESSAGE_CHANGED.
    Status status = Status::ok;
    // Those in which an engine was busy. Absent if the driver refused before any program ran.
    std::optional<uint64_t> cycles{};
    uint64_t nonce_cycles = 0;  // the part of those that derived the nonce of sign_deterministic
    Int value{};                // a number, a shared secret, or a new private key
    golden::Point point{};      // a point, or a public key
    Int r{}, s{};
    int r_bits = 0;  // of montgomery_product

    bool valid() const { return code == PK_OK; }
  };

  // Runs pk_init, which zeroizes the accelerator.
  explicit Accelerator(std::unique_ptr<RegisterBus> bus);
  // On a simulated accelerator of the profile, `fast` or `lean`, with the binary field GF(2^field)
  // or, for 0, the Montgomery engine alone. It has a vault if the set-up asks for protection.
  // Throws Error (unsupported) if this program lacks it.
  Accelerator(const Setup& setup, int field);
  Accelerator(const Accelerator&) = delete;
  Accelerator& operator=(const Accelerator&) = delete;

  // A curve comes from the driver's tables, if it is there; any other is passed as a user's curve.
  Reply prepare(const golden::Curve& curve);
  Reply generate_key(const golden::Curve& curve);
  Reply public_key(const golden::Curve& curve, const Int& d);
  Reply validate(const golden::Curve& curve, const golden::Point& q);
  Reply decompress(const golden::Curve& curve, const Int& x, bool odd);
  Reply ecdh(const golden::Curve& curve, const Int& d, const golden::Point& peer, bool cofactor);
  // Without a nonce the driver draws one from `random`.
  Reply sign(const golden::Curve& curve, const Int& d, Digest digest,
             const std::optional<Int>& nonce = {});
  Reply sign_deterministic(const golden::Curve& curve, const Int& d, pk_sha sha, Digest digest,
                           Digest extra = {});
  Reply verify(const golden::Curve& curve, const golden::Point& q, Digest digest, const Int& r,
               const Int& s);

  Reply multiply(const golden::Curve& curve, const Int& k, const golden::Point& p);
  Reply double_multiply(const golden::Curve& curve, const Int& k, const golden::Point& p,
                        const Int& l, const golden::Point& q);

  Reply montgomery_product(const Int& a, const Int& b, const Int& m);
  // The exponent's stated length is `exponent_bits`, or its own if that is longer.
  Reply power(const Int& base, const Int& exponent, const Int& m, int exponent_bits = 0);
  Reply prepare_modulus(const Int& n);
  Reply prepare_key(const golden::RsaKey& key);
  Reply rsa_public(const Int& input, const Int& e, const Int& n);
  Reply rsa_private(const Int& input, const golden::RsaKey& key);

  // Any function of the driver, with the arguments that follow the device.
  template <class Function, class... Arguments>
  Reply call(Function function, Arguments... arguments) {
    return reply(function(&device_, arguments...));
  }

  void zeroize();

  // From now on the functions here blind their private key, or first make it sealed key 0. Throws
  // Error (unsupported) without a vault.
  void protect(Protection protection);
  Protection protection() const { return protection_; }
  // Calls `use` with that key, or with the sealed one for it. A refusal to seal is the reply.
  Reply with_key(pk_use purpose, const pk_curve* curve, pk_number key,
                 const std::function<Reply(pk_number)>& use);
  SealedCycles sealed_cycles;

  // The driver's source of random bytes: libcrypto's, unless replaced.
  BusPlatform::Random random;

  // Whether the hardware reports this PK_CAPABILITIES_... bit.
  bool has(unsigned capability) const { return (device_.capabilities >> capability & 1) != 0; }
  // Its longest modulus, or 0.
  int max_bits() const;
  RegisterBus& bus() { return platform_.bus(); }
  // For calling the driver directly.
  pk_device* device() { return &device_; }
  void close_wave() { bus().close_wave(); }

 private:
  Reply reply(pk_status code);
  Reply with_sealed_key(const std::function<pk_status()>& seal, const std::function<Reply()>& use);

  BusPlatform platform_;
  pk_device device_{};
  Protection protection_ = Protection::none;
  uint64_t check_cycles_ = 0;
};

}  // namespace sim
