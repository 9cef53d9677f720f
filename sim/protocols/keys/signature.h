// The forms of a signature's file.
#pragma once

#include <optional>
#include <string>

#include "sim/protocols/keys/key.h"

namespace sim {

// The default form is OpenSSL's: DER for ECDSA, the bare number for RSA, and R‖S for Ed25519. `hex`
// and `base64` spell that. `raw` is ECDSA's r‖s, each as long as the order, or else the default
// form.
enum class SignatureFormat { der, raw, hex, base64 };

// Throws Error (bad_input) for another word.
SignatureFormat parse_signature_format(const std::string& word);

// From the default form.
std::string write_signature(const std::string& signature, SignatureFormat format, const Key& key);

// To the default form. Empty if the file does not have the format.
std::optional<std::string> read_signature(const std::string& contents, SignatureFormat format,
                                          const Key& key);

// If a file holds no signature for the key in this format: the form that it seems to have, and how
// to read that.
std::optional<std::string> name_signature_form(const std::string& contents, SignatureFormat format,
                                               const Key& key);

}  // namespace sim
