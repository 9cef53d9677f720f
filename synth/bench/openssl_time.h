// What an operation takes in OpenSSL on this host, for scale.
#pragma once

#include <optional>
#include <string>

namespace bench {

// The least processor time of several runs, in µs, for "CURVE k·P", "k·P + l·Q", "sign", "verify"
// and "ECDH"; "X25519 exchange" and "keygen"; "Ed25519 sign" and "verify"; and "RSA-BITS private"
// and "public". Absent for any other subject, and for a curve that OpenSSL lacks. Each is measured
// once in a run of the program.
std::optional<double> openssl_microseconds(const std::string& operation);

// For instance "OpenSSL 3.0.11 on AMD EPYC".
std::string openssl_host();

}  // namespace bench
