// What an operation takes in OpenSSL on this host, for scale.
#pragma once

#include <optional>
#include <string>

namespace bench {

// The least processor time of several runs, in µs, for "CURVE k·P", "CURVE k·P + l·Q" and
// "RSA-BITS private". Absent for any other operation.
std::optional<double> openssl_microseconds(const std::string& operation);

// For instance "OpenSSL 3.0.11 on AMD EPYC".
std::string openssl_host();

}  // namespace bench
