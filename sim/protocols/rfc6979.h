// The deterministic nonces of RFC 6979, section 3.2.
#pragma once

#include <string>

#include "golden/int.h"
#include "sim/engines/curve_protocols.h"
#include "sim/openssl/hash.h"

namespace sim {

class Rfc6979 {
 public:
  // For the private key d of a group of order n, and the message's digest by `hash`.
  Rfc6979(golden::Int n, const golden::Int& d, Hash hash, std::string_view digest);

  // From 1 to n - 1. Ask again if a nonce makes r or s zero.
  golden::Int next();

 private:
  void update(const std::string& input);

  golden::Int n_;
  Hash hash_;
  std::string key_, value_;  // the RFC's K and V
};

// ECDSA with that nonce. The engine derives it if it has the hash, and else the host does.
SignReply sign_by_rfc6979(CurveProtocols& engine, const golden::Int& n, const golden::Int& d,
                          const Hash& hash, std::string_view digest);

}  // namespace sim
