#include "tb_cpp/support/key_support.h"

#include <openssl/objects.h>

#include "golden/curve25519.h"
#include "golden/modular.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/openssl/curve.h"
#include "tb_cpp/support/support.h"

namespace tb {

using golden::Int;
using golden::to_little_endian;
using sim::to_octets;
namespace edwards = golden::edwards25519;

namespace {

constexpr int integer = 2, bit_string = 3, octet_string = 4, sequence = 0x30, context_0 = 0xa0;

std::string identifier(const std::string& name) {
  const ASN1_OBJECT* object = OBJ_nid2obj(OBJ_sn2nid(name.c_str()));
  return asn1(6, {reinterpret_cast<const char*>(OBJ_get0_data(object)), OBJ_length(object)});
}

std::string identifier(const golden::Curve& curve) {
  return identifier(sim::openssl::name_of(curve));
}

std::string algorithm(sim::Curve25519 curve) {
  return asn1(sequence, identifier(curve == sim::Curve25519::x25519 ? "X25519" : "ED25519"));
}

}  // namespace

std::vector<const golden::Curve*> nist_curves() {
  auto curves = sim::named_curves();
  std::erase_if(curves, [](const golden::Curve* curve) { return curve->name[1] != '-'; });
  return curves;
}

bool openssl_has(const std::string& curve) {
  return sim::openssl::has_curve(sim::curve_named(curve));
}

std::vector<const golden::Curve*> in_openssl(std::vector<const golden::Curve*> curves) {
  std::erase_if(curves, [](const golden::Curve* curve) { return !openssl_has(curve->name); });
  return curves;
}

std::string asn1(int tag, const std::string& contents) {
  std::string length = to_octets(contents.size(), 1);
  if (contents.size() > 127) length.insert(0, 1, static_cast<char>(0x80 + length.size()));
  return static_cast<char>(tag) + length + contents;
}

std::string asn1_integer(const Int& value) {
  return asn1(integer, to_octets(value, golden::bit_length(value) / 8 + 1));
}

Int random_secret(const golden::Curve& curve) { return 1 + random_below(curve.order - 1); }

golden::Point random_point(const golden::Curve& curve) {
  return curve.multiply(random_secret(curve), curve.generator);
}

std::string private_key_der(const golden::Curve& curve, const Int& d) {
  const std::string secret = to_octets(d, sim::bytes_for(golden::bit_length(curve.order)));
  return asn1(sequence,
              asn1_integer(1) + asn1(octet_string, secret) + asn1(context_0, identifier(curve)));
}

std::string private_key_der(const golden::RsaKey& key) {
  std::string numbers = asn1_integer(0);
  for (const Int& number : {key.n, key.e, key.d, key.p, key.q, key.dp, key.dq, key.q_inverse}) {
    numbers += asn1_integer(number);
  }
  return asn1(sequence, numbers);
}

std::string public_key_der(const golden::Curve& curve, const std::string& point) {
  return asn1(sequence, asn1(sequence, identifier("id-ecPublicKey") + identifier(curve)) +
                            asn1(bit_string, '\0' + point));
}

std::string public_key_der(const golden::Curve& curve, const golden::Point& point) {
  const size_t size = sim::bytes_for(curve.bits());
  return public_key_der(curve, '\4' + to_octets(point.x, size) + to_octets(point.y, size));
}

std::string private_key_der(sim::Curve25519 curve, const std::string& secret) {
  return asn1(sequence,
              asn1_integer(0) + algorithm(curve) + asn1(octet_string, asn1(octet_string, secret)));
}

std::string public_key_der(sim::Curve25519 curve, const std::string& point) {
  return asn1(sequence, algorithm(curve) + asn1(bit_string, '\0' + point));
}

std::string random_string(size_t length) {
  return length == 0 ? "" : to_octets(random_bits(8 * length), length);
}

// L times a point is its part of small order.
golden::Point point_of_order_eight() {
  for (Int y = 2;; ++y) {
    const auto point = edwards::decode(to_little_endian(y));
    if (!point) continue;
    golden::Point small = edwards::multiply(edwards::order(), *point);
    if (edwards::multiply(4, small) != edwards::neutral()) return small;
  }
}

std::vector<std::string> low_order_u() {
  const Int& p = edwards::p();
  const Int y = point_of_order_eight().y;
  const Int eighth = (1 + y) * golden::modular_inverse(p + 1 - y, p) % p;
  std::vector<std::string> all;
  for (const Int& u : std::vector<Int>{0, eighth, 1, p - 1, p + 1})
    all.push_back(to_little_endian(u));
  return all;
}

std::map<std::string, sim::Status> bad_ed25519_keys() {
  using enum sim::Status;
  const golden::Point small = point_of_order_eight();
  return {{to_little_endian(edwards::p() + 3), out_of_range},
          {to_little_endian(2), not_on_curve},
          {to_little_endian(golden::power_of_two(255) + 1), not_on_curve},  // x = 0 with a sign
          {edwards::encode(edwards::neutral()), not_in_subgroup},
          {edwards::encode(small), not_in_subgroup},
          {edwards::encode(edwards::add(edwards::base(), small)), not_in_subgroup}};
}

std::string with_order_added(const std::string& signature) {
  return signature.substr(0, 32) +
         to_little_endian(golden::from_little_endian(signature.substr(32)) + edwards::order());
}

std::string openssl(const TempDir& dir, const std::string& words) {
  const Finished finished = run({"sh", "-c", "cd \"$0\" && openssl " + words, dir.path()});
  if (finished.exit_code == 0) return finished.out;
  throw std::runtime_error{"openssl " + words + ": " + finished.out + finished.err};
}

}  // namespace tb
