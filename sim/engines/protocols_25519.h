// The interface of X25519 (RFC 7748) and Ed25519 (RFC 8032).
#pragma once

#include "golden/ed25519.h"
#include "sim/engines/curve_protocols.h"
#include "sim/engines/guarded.h"
#include "sim/engines/hash_engine.h"

namespace sim {

struct Ed25519Mode : golden::Ed25519Variant {
  bool prehashed = false;  // with `prehash`: the message is its SHA-512 already

  // How often signing reads the message.
  int passes() const { return prehash ? 1 : 2; }
};

// Keys and points are the RFCs' strings, and one that has not 32 bytes is `bad_input`. What the
// board cannot do throws Error (unsupported).
class Protocols25519 : public Guarded {
 public:
  // These do the one-time work for the curve, and for it and an Ed25519 key, and return its cycles.
  virtual uint64_t prepare() { return 0; }
  virtual uint64_t prepare_key(std::string_view /*seed*/) { return 0; }

  // The RFC's function, which refuses no u.
  virtual BytesReply x25519(std::string_view k, std::string_view u) = 0;
  virtual BytesReply x25519_public_key(std::string_view k) = 0;
  // A secret of all zeros is `not_in_subgroup`.
  virtual BytesReply x25519_exchange(std::string_view k, std::string_view peer) = 0;

  virtual BytesReply public_key(std::string_view seed) = 0;
  // The reply has no bytes.
  virtual BytesReply validate(std::string_view public_key) = 0;
  // A message whose two passes differ is `bad_input`.
  virtual BytesReply sign(std::string_view seed, const Ed25519Mode& mode, Message& message) = 0;
  // The key is validated in full. The signature has 64 bytes.
  virtual VerifyReply verify(std::string_view public_key, const Ed25519Mode& mode, Message& message,
                             std::string_view signature) = 0;

  // Completes the waveform that the Setup asked for.
  virtual void close_wave() {}
};

}  // namespace sim
