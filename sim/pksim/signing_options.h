// What the options of `sign` and `verify` ask for, and whether that fits the key.
#pragma once

#include "sim/pksim/command.h"
#include "sim/protocols/scheme.h"

namespace pksim {

// After a command's own.
std::vector<Option> with_signature_options(std::vector<Option> options);

// All of these throw Error (bad_input) for an option that is not for such a key.

// For ECDSA and RSA.
sim::Scheme scheme_from(const Arguments& arguments, const sim::Key& key);
std::string digest_from(const Arguments& arguments, const sim::Hash& hash);

// For Ed25519. An X25519 key is refused.
sim::Ed25519Mode mode_from(const Arguments& arguments, const sim::Key25519& key);
sim::Message message_from(const Arguments& arguments, int passes);

}  // namespace pksim
