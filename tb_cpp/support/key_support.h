// Key files in DER from seeded or faulty numbers, and the `openssl` program.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "golden/curve.h"
#include "golden/rsa.h"
#include "sim/base/curve.h"
#include "sim/base/status.h"
#include "tb_cpp/support/process.h"

namespace tb {

std::vector<const golden::Curve*> nist_curves();

// What has only OpenSSL as its other party leaves out the curves that this OpenSSL lacks.
bool openssl_has(const std::string& curve);
std::vector<const golden::Curve*> in_openssl(std::vector<const golden::Curve*> curves);

// One ASN.1 value, and an INTEGER.
std::string asn1(int tag, const std::string& contents);
std::string asn1_integer(const golden::Int& value);

// From 1 to n - 1, and such a multiple of the generator.
golden::Int random_secret(const golden::Curve& curve);
golden::Point random_point(const golden::Curve& curve);
// SEC 1, without the public key.
std::string private_key_der(const golden::Curve& curve, const golden::Int& d);
// PKCS #1.
std::string private_key_der(const golden::RsaKey& key);
// A SubjectPublicKeyInfo around an encoded point, or around an uncompressed one.
std::string public_key_der(const golden::Curve& curve, const std::string& point);
std::string public_key_der(const golden::Curve& curve, const golden::Point& point);

// RFC 8410's PKCS #8 and SubjectPublicKeyInfo, around bytes of any length.
std::string private_key_der(sim::Curve25519 curve, const std::string& secret);
std::string public_key_der(sim::Curve25519 curve, const std::string& point);

std::string random_string(size_t length);
// On edwards25519.
golden::Point point_of_order_eight();
// The u for which X25519 gives zeros: 0, one of order 8, 1, p - 1, and p + 1, which is unreduced.
std::vector<std::string> low_order_u();
// Ed25519 public keys, each with its refusal.
std::map<std::string, sim::Status> bad_ed25519_keys();
// An Ed25519 signature with S + L for S.
std::string with_order_added(const std::string& signature);

// Runs `openssl` in the directory with these words, and returns what it prints. Throws if it fails.
std::string openssl(const TempDir& dir, const std::string& words);

}  // namespace tb
