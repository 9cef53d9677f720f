// The ASN.1 structures that hold a key.
#pragma once

#include <string_view>

#include "sim/protocols/keys/key.h"

namespace sim {

constexpr auto key_is_encrypted =
    "is encrypted; `openssl pkey -in KEY -out PLAIN` writes it without a password";
constexpr auto key_is_the_seed =
    "an Ed25519 private key is its seed of 32 bytes, and pksim does not guess where that lies";

// PKCS #8, SEC 1, PKCS #1, a public key, a certificate or a request for one, in DER. Throws
// der::Malformed or Error, with a message that goes on from the name of a file.
Key decode_key(std::string_view bytes, KeyUse use);

}  // namespace sim
