// The interface of key validation, ECDH and ECDSA.
#pragma once

#include <string_view>

#include "golden/ecdsa.h"
#include "sim/engines/guarded.h"
#include "sim/engines/point_engine.h"

namespace sim {

struct SignReply {
  Status status = Status::ok;
  std::optional<golden::Signature> signature{};  // absent if the nonce will not do
  std::optional<uint64_t> cycles{};
  std::optional<uint64_t> nonce_cycles{};  // apart from those, where the engine derived the nonce
};

struct VerifyReply {
  Status status = Status::ok;  // of the public key
  bool valid = false;
  std::optional<uint64_t> cycles{};
};

// A private key outside 1..n-1 is `out_of_range`. A public key is validated in full wherever one is
// given. What this build, profile or board cannot do throws Error (unsupported).
class CurveProtocols : public Guarded {
 public:
  // Does the one-time work for the curve, if the engines have any, and returns its cycles.
  virtual uint64_t prepare() = 0;
  // d·G
  virtual PointReply public_key(const golden::Int& d) = 0;
  virtual Status validate(const golden::Point& q) = 0;
  // The secret is the x of the reply: of d·peer, or of h·d·peer with the cofactor h.
  virtual PointReply shared_secret(const golden::Int& d, const golden::Point& peer,
                                   bool cofactor) = 0;
  virtual SignReply sign(const golden::Int& d, const golden::Int& k, std::string_view digest) = 0;
  virtual VerifyReply verify(const golden::Point& q, std::string_view digest,
                             const golden::Signature& signature) = 0;
  virtual void close_wave() = 0;

  // These give nothing where the hardware cannot do the work, which is then the host's.

  // With the nonce of RFC 6979, by the SHA-2 of so many bits.
  virtual std::optional<SignReply> sign_deterministic(const golden::Int& /*d*/, int /*sha2_bits*/,
                                                      std::string_view /*digest*/) {
    return {};
  }
  // The point with this x and SEC 1's bit for y; `out_of_range` or `not_on_curve` if there is none.
  virtual std::optional<PointReply> decompress(const golden::Int& /*x*/, bool /*y_bit*/) {
    return {};
  }
};

}  // namespace sim
