// Signatures and shared secrets from keys, in the forms that OpenSSL reads and writes.
//
// On `fast` and `lean` all of these go through the driver and the bus. A refusal is thrown as an
// Error that names its cause. Ed25519 signs no digest, and is in curve25519.h.
#pragma once

#include "sim/protocols/job.h"
#include "sim/protocols/keys/key.h"
#include "sim/protocols/scheme.h"

namespace sim {

// ECDSA with the nonce of RFC 6979, in DER; or RSA, as long as the modulus.
Octets sign(const Key& key, const Scheme& scheme, std::string_view digest, const Setup& setup);

Verification verify(const Key& key, const Scheme& scheme, std::string_view digest,
                    std::string_view signature, const Setup& setup);

// The x of d·peer, or of h·d·peer, as long as the field; or the secret of two X25519 keys.
Octets shared_secret(const Key& key, const Key& peer, bool cofactor, const Setup& setup);

}  // namespace sim
