// The test vectors of RFC 7748, RFC 8032, RFC 4231 and RFC 6979. Strings are bytes, not hex.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "golden/ecdsa.h"
#include "golden/ed25519.h"

namespace tb {

std::string unhex(const std::string& digits);

struct X25519Vector {
  std::string k, u, result;
};
// RFC 7748: the two of section 5.2, then the two public keys and the two secrets of section 6.1.
std::vector<X25519Vector> x25519_vectors();
// Section 5.2: k after so many steps (k, u) = (X25519(k, u), k), from k = u = 9.
std::map<int, std::string> x25519_iterated();

struct Ed25519Vector {
  std::string name, seed, public_key, message, signature;
  golden::Ed25519Variant variant;
};
// RFC 8032, sections 7.1 to 7.3. Ed25519ph's message is not yet hashed.
std::vector<Ed25519Vector> ed25519_vectors();

struct HmacVector {
  std::string key, message;
  std::map<int, std::string> tags;  // by the bits of the SHA-2; the fifth vector's are cut short
};
// RFC 4231, section 4.
std::vector<HmacVector> hmac_vectors();

struct Rfc6979Vector {
  std::string curve;
  golden::Int d;
  int hash_bits;  // of the SHA-2
  std::string message;
  golden::Signature signature;
};
// RFC 6979, appendix A.2: on each prime curve "sample" with each SHA-2, and "test" with SHA-256.
std::vector<Rfc6979Vector> rfc6979_vectors();

}  // namespace tb
