#include "sim/protocols/rfc6979.h"

#include "golden/ecdsa.h"
#include "sim/base/octets.h"

namespace sim {

using golden::Int;

Rfc6979::Rfc6979(Int n, const Int& d, Hash hash, std::string_view digest)
    : n_{std::move(n)},
      hash_{std::move(hash)},
      key_(hash_.size(), '\0'),
      value_(hash_.size(), '\1') {
  const int bits = golden::bit_length(n_);
  const std::string seed = to_octets(d, bytes_for(bits)) +
                           to_octets(golden::leftmost_bits(digest, bits) % n_, bytes_for(bits));
  update('\0' + seed);
  update('\1' + seed);
}

Int Rfc6979::next() {
  const int bits = golden::bit_length(n_);
  while (true) {
    std::string stream;
    while (stream.size() < bytes_for(bits)) {
      value_ = hash_.hmac(key_, value_);
      stream += value_;
    }
    update(std::string(1, '\0'));
    Int k = golden::leftmost_bits(stream, bits);
    if (k > 0 && k < n_) return k;
  }
}

void Rfc6979::update(const std::string& input) {
  key_ = hash_.hmac(key_, value_ + input);
  value_ = hash_.hmac(key_, value_);
}

SignReply sign_by_rfc6979(CurveProtocols& engine, const Int& n, const Int& d, const Hash& hash,
                          std::string_view digest) {
  if (const auto bits = hash.sha2_bits()) {
    if (const auto reply = engine.sign_deterministic(d, *bits, digest)) return *reply;
  }
  // One nonce in 2^160 or more makes r or s zero, so a second refusal is a fault.
  Rfc6979 nonces{n, d, hash, digest};
  SignReply reply = engine.sign(d, nonces.next(), digest);
  if (reply.status != Status::ok || reply.signature) return reply;
  return engine.sign(d, nonces.next(), digest);
}

}  // namespace sim
