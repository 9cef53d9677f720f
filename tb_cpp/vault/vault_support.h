// An accelerator with a vault, and the driver's calls on a pk_number that may be a sealed key.
#pragma once

#include "golden/ecdsa.h"
#include "golden/ed25519.h"
#include "sim/accelerator/joined_accelerator.h"
#include "sim/base/curve.h"
#include "sim/protocols/rfc6979.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"

namespace tb {

// A call's status, and its output if that is PK_OK.
template <class Value>
struct Outcome {
  pk_status status;
  Value value;

  Value operator*() const {
    REQUIRE(status == PK_OK);
    return value;
  }
};

class Vault : public Accelerator {
 public:
  using Curve = golden::Curve;

  explicit Vault(int field = 0, const sim::Setup& setup = seeded())
      : Accelerator{sim::joined_vault(setup.profile, field), setup} {}
  explicit Vault(const std::string& model, const sim::Setup& setup) : Accelerator{model, setup} {}

  pk_status seal(unsigned index, pk_use use, const Curve& curve, const Int& d) {
    return pk_seal_key(device(), index, use, sim::DriverCurve{curve}, sim::DriverNumber{d});
  }
  pk_status seal(unsigned index, pk_use use, const std::string& key) {
    return pk_seal_key(device(), index, use, nullptr, in(key));
  }
  pk_status seal(unsigned index, const golden::RsaKey& key) {
    const sim::DriverNumber n{key.n}, e{key.e}, p{key.p}, q{key.q}, dp{key.dp}, dq{key.dq},
        q_inverse{key.q_inverse};
    const pk_rsa_key view{n, e, p, q, dp, dq, q_inverse};
    return pk_seal_rsa_key(device(), index, &view);
  }

  Outcome<golden::Point> point_of(const Curve& curve, pk_number d) {
    const sim::DriverCurve on{curve};
    sim::DriverPoint q{{}, on.field_bytes()};
    const pk_status status = pk_public_key(device(), on, d, q.x.data(), q.y.data());
    return {status, q.value()};
  }

  // By RFC 6979, or without a hash by pk_sign.
  Outcome<golden::Signature> ecdsa(const Curve& curve, pk_number d, const std::string& digest,
                                   std::optional<pk_sha> sha = PK_SHA256,
                                   const std::string& extra = "") {
    const sim::DriverCurve on{curve};
    sim::DriverNumber r{0, on.order_bytes()}, s{0, on.order_bytes()};
    const pk_status status = sha ? pk_sign_deterministic(device(), on, d, *sha, in(digest),
                                                         in(extra), r.data(), s.data())
                                 : pk_sign(device(), on, d, in(digest), r.data(), s.data());
    return {status, {r.value(), s.value()}};
  }

  Outcome<Int> agree(const Curve& curve, pk_number d, const golden::Point& peer,
                     bool cofactor = false) {
    const sim::DriverCurve on{curve};
    sim::DriverNumber secret{0, on.field_bytes()};
    const pk_status status = (cofactor ? pk_ecdh_cofactor : pk_ecdh)(
        device(), on, d, sim::DriverPoint{peer}, secret.data());
    return {status, secret.value()};
  }

  Outcome<Int> sealed_rsa(unsigned index, const Int& n, const Int& input, size_t n_bytes = 1) {
    const sim::DriverNumber modulus{n, n_bytes};
    sim::DriverNumber output{0, modulus.size()};
    const pk_rsa_key key = pk_sealed_rsa_key(index, modulus);
    const pk_status status =
        pk_rsa_private(device(), &key, sim::DriverNumber{input}, output.data());
    return {status, output.value()};
  }

  // Any function of the driver whose last argument is an output of so many bytes.
  template <class Function, class... Arguments>
  Outcome<std::string> bytes(size_t length, Function function, const Arguments&... arguments) {
    std::string output(length, '\0');
    const pk_status status = function(device(), arguments..., out(output));
    return {status, output};
  }

  Outcome<std::string> exchange(pk_number k, const std::string& peer) {
    return bytes(PK_25519_BYTES, pk_x25519_exchange, k, in(peer));
  }
  Outcome<std::string> eddsa(pk_number seed, const std::string& message,
                             const pk_ed25519_mode* mode = nullptr) {
    return bytes(PK_ED25519_SIGNATURE_BYTES, pk_ed25519_sign, mode, seed, in(message));
  }
};

inline golden::Signature rfc6979_signature(const golden::Curve& curve, const golden::Int& d,
                                           const std::string& digest, pk_sha sha = PK_SHA256) {
  sim::Rfc6979 nonces{curve.order, d, sim::Hash{"sha" + std::to_string(bits_of(sha))}, digest};
  return golden::ecdsa_sign(curve, d, nonces.next(), digest).value();
}

}  // namespace tb
