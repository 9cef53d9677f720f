// The accelerator's rows of `make sim`: signatures each way and a shared secret, through the
// driver, with the curve or the key prepared.
#include "sim/base/curve.h"
#include "sim/demo/demo.h"
#include "sim/openssl/key.h"
#include "sim/openssl/oracle.h"
#include "sim/protocols/protocols.h"

namespace {

using demo::on_the_bus;
using demo::prepared;
using sim::KeyUse;
using sim::openssl::Key;

void add_signatures(std::vector<demo::Row>& rows, const std::string& name, const Key& openssl) {
  const sim::Scheme scheme{sim::Hash{"SHA-256"}};
  const std::string digest = scheme.hash.digest("pkcore");

  const auto ours =
      sign(parse_key(openssl.private_pem(), name, KeyUse::as_private), scheme, digest, prepared());
  rows.push_back({on_the_bus, name + " sign", ours.cycles.value(),
                  openssl.verify(scheme.hash, digest, ours.bytes)});

  const auto theirs = verify(parse_key(openssl.public_pem(), name, KeyUse::as_public), scheme,
                             digest, openssl.sign(scheme.hash, digest), prepared());
  rows.push_back({on_the_bus, name + " verify", theirs.cycles.value(), theirs.valid});
}

void add_signatures_with_golden(std::vector<demo::Row>& rows, const golden::Curve& curve) {
  const sim::Oracle oracle{curve};
  const auto [secret, point] = oracle.generate_key();
  const sim::CurveKey key{&curve, secret, point};
  const sim::Scheme scheme{sim::Hash{"SHA-256"}};
  const std::string digest = scheme.hash.digest("pkcore");
  const std::string right = sign(key, scheme, digest, sim::Profile::golden).bytes;

  const auto ours = sign(key, scheme, digest, prepared());
  rows.push_back(
      {on_the_bus, curve.name + " sign", ours.cycles.value(), ours.bytes == right, oracle.name()});
  const auto theirs = verify(key, scheme, digest, right, prepared());
  rows.push_back(
      {on_the_bus, curve.name + " verify", theirs.cycles.value(), theirs.valid, oracle.name()});
}

void add_shared_secret(std::vector<demo::Row>& rows, const std::string& curve) {
  const Key ours = Key::on_curve(curve), theirs = Key::on_curve(curve);
  const auto secret =
      shared_secret(parse_key(ours.private_pem(), curve, KeyUse::as_private),
                    parse_key(theirs.public_pem(), curve, KeyUse::as_public), false, prepared());
  rows.push_back({on_the_bus, curve + " ECDH", secret.cycles.value(),
                  secret.bytes == theirs.derive(ours, false)});
}

std::vector<demo::Row> run() {
  std::vector<demo::Row> rows;
  for (const char* name : {"P-256", "K-163", "B-163"}) {
    if (const golden::Curve& curve = sim::curve_named(name); sim::openssl::has_curve(curve)) {
      add_signatures(rows, name, Key::on_curve(name));
    } else {
      add_signatures_with_golden(rows, curve);
    }
  }
  add_signatures(rows, "RSA-2048", Key::rsa(2048));
  add_shared_secret(rows, "P-256");
  return rows;
}

const sim::Register<demo::Part> part{{900, run}};

}  // namespace
