// What the hash engine's tests share.
#pragma once

#include <string>
#include <vector>

#include "golden/ecdsa.h"
#include "sim/base/octets.h"
#include "sim/engines/sha2.h"
#include "sim/openssl/hash.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"

namespace tb {

using Sha2Kind = sim::Sha2::Kind;
using Sha2Slot = sim::Sha2::Slot;

inline sim::Hash openssl_sha2(int bits) { return sim::Hash{"sha" + std::to_string(bits)}; }
inline size_t sha2_block(int bits) { return bits > 256 ? 128 : 64; }

inline std::string backwards(const std::string& text) { return {text.rbegin(), text.rend()}; }

// RFC 6979, sections 3.2 and 3.6, on OpenSSL's HMAC: the good nonce after `skipped` others.
struct Nonce {
  golden::Int k;
  int rejections = 0;
};

inline Nonce rfc6979_nonce(int bits, const golden::Int& n, const golden::Int& d,
                           const golden::Int& z, const std::string& randomness = "",
                           size_t skipped = 0) {
  const sim::Hash hash = openssl_sha2(bits);
  const int order_bits = golden::bit_length(n);
  const size_t bytes = sim::bytes_for(order_bits);
  const std::string seed = sim::to_octets(d, bytes) + sim::to_octets(z, bytes) + randomness;
  std::string key(hash.size(), '\0'), v(hash.size(), '\1');
  const auto stir = [&](const std::string& input) {
    key = hash.hmac(key, v + input);
    v = hash.hmac(key, v);
  };
  stir('\0' + seed);
  stir('\1' + seed);
  for (Nonce nonce;; stir({'\0'})) {
    std::string t;
    while (t.size() < bytes) t += v = hash.hmac(key, v);
    nonce.k = golden::leftmost_bits(t, order_bits);
    if (nonce.k == 0 || nonce.k >= n) {
      ++nonce.rejections;
    } else if (skipped-- == 0) {
      return nonce;
    }
  }
}

// A request with its right result. Of a state that is only the count, which comes first.
struct Sha2Case {
  sim::Sha2::Request request;
  std::string result;
};

// One of each operation on fresh operands, in the same cycles for all of them. No operand is whole
// words.
inline std::vector<Sha2Case> sha2_cases(int bits) {
  using sim::Sha2;
  const sim::Hash hash = openssl_sha2(bits);
  const std::string m = random_string(131), head = random_string(7), tail = random_string(10);
  const std::string first = random_string(32), second = random_string(32),
                    key = head + backwards(tail);
  const std::string long_key = random_string(133), fresh(Sha2::state_bytes(bits), '\0');
  const auto plain = [&](Sha2Kind kind, const std::string& state = "") {
    return Sha2::Request{Sha2::op(kind, bits),
                         m.size(),
                         head.size(),
                         tail.size(),
                         {{Sha2Slot::state, state},
                          {Sha2Slot::message, m},
                          {Sha2Slot::head, head},
                          {Sha2Slot::reversed_head, tail}}};
  };
  const auto ed25519 = [&](int op) {
    return Sha2::Request{op,
                         m.size(),
                         head.size(),
                         second.size(),
                         {{Sha2Slot::message, m},
                          {Sha2Slot::head, head},
                          {Sha2Slot::first, first},
                          {Sha2Slot::second, second}}};
  };
  const auto number = [](const golden::Int& value, size_t bytes) {
    return backwards(sim::to_octets(value, bytes));
  };
  const golden::Int n = golden::power_of_two(261) - 1, d = random_below(n), z = random_below(n);

  Sha2 engine;
  const std::string begun = engine.run(plain(Sha2Kind::hmac_start)).result;
  return {{plain(Sha2Kind::digest), hash.digest(key + m)},
          {plain(Sha2Kind::update, fresh), number(key.size() + m.size(), 8)},
          {plain(Sha2Kind::finish, engine.update(bits, "", m).result), hash.digest(m + key + m)},
          {plain(Sha2Kind::hmac), hash.hmac(key, m)},
          {{Sha2::op(Sha2Kind::hmac, bits), 0, long_key.size(), 0, {{Sha2Slot::head, long_key}}},
           hash.hmac(long_key, "")},
          {plain(Sha2Kind::hmac_start), number(sha2_block(bits) + m.size(), 8)},
          {plain(Sha2Kind::hmac_finish, begun), hash.hmac(key, m + m)},
          {{Sha2::op(Sha2Kind::nonce, bits),
            33,
            head.size(),
            1,
            {{Sha2Slot::order, number(n, 33)},
             {Sha2Slot::private_key, number(d, 33)},
             {Sha2Slot::digest, number(z, 33)},
             {Sha2Slot::randomness, head}}},
           number(rfc6979_nonce(bits, n, d, z, head, 1).k, 33)},
          {ed25519(Sha2::ed25519_digest), openssl_sha2(512).digest(head + first + second + m)},
          {ed25519(Sha2::ed25519_start), number(head.size() + 64 + m.size(), 8)}};
}

}  // namespace tb
