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

}  // namespace sim
