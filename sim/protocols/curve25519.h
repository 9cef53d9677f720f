// X25519 and Ed25519 from keys, in the forms that OpenSSL reads and writes.
//
// On `fast` and `lean` all of these go through the driver and the bus. A refusal is thrown as an
// Error that names its cause. A private key stands for its public one, which the engine derives.
#pragma once

#include "sim/protocols/job.h"
#include "sim/protocols/keys/key.h"

namespace sim {

// RFC 7748's function, on strings of 32 bytes. Without a u it generates the public key of k.
Octets x25519(std::string_view k, const std::optional<std::string>& u, const Setup& setup);

// Of two X25519 keys.
Octets x25519_secret(const Key25519& key, const Key25519& peer, const Setup& setup);

// With an Ed25519 key. Signing reads the message mode.passes() times.
Octets sign(const Key25519& key, const Ed25519Mode& mode, Message& message, const Setup& setup);
Verification verify(const Key25519& key, const Ed25519Mode& mode, Message& message,
                    std::string_view signature, const Setup& setup);

}  // namespace sim
