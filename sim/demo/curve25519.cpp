// The rows of `make sim` for X25519, Ed25519 and the hash engine: through the driver, with the
// curve or the key prepared.
#include "sim/protocols/curve25519.h"

#include "sim/demo/demo.h"
#include "sim/openssl/key.h"

namespace {

using demo::on_the_bus;
using demo::prepared;
using sim::KeyUse;
using sim::openssl::Key;

sim::Key25519 read(const Key& key, KeyUse use) {
  const std::string pem = use == KeyUse::as_private ? key.private_pem() : key.public_pem();
  return std::get<sim::Key25519>(parse_key(pem, "OpenSSL's key", use));
}

void add_x25519(std::vector<demo::Row>& rows) {
  const Key ours = Key::of_type("X25519"), theirs = Key::of_type("X25519");
  const sim::Key25519 key = read(ours, KeyUse::as_private);
  const auto point = sim::x25519(key.secret.value(), {}, prepared());
  rows.push_back({on_the_bus, "X25519 public key", point.cycles.value(),
                  point.bytes == ours.raw_public_key()});
  const auto secret = x25519_secret(key, read(theirs, KeyUse::as_public), prepared());
  rows.push_back({on_the_bus, "X25519 shared secret", secret.cycles.value(),
                  secret.bytes == theirs.derive(ours, false)});
}

void add_ed25519(std::vector<demo::Row>& rows) {
  const Key openssl = Key::of_type("ED25519");
  const std::string text = sim::Hash{"SHA-256"}.digest("pkcore");
  const std::string right = openssl.sign_message(text);
  sim::Message message{text};
  const auto ours = sign(read(openssl, KeyUse::as_private), {}, message, prepared());
  rows.push_back({on_the_bus, "Ed25519 sign", ours.cycles.value(), ours.bytes == right});
  const auto theirs = verify(read(openssl, KeyUse::as_public), {}, message, right, prepared());
  rows.push_back({on_the_bus, "Ed25519 verify", theirs.cycles.value(), theirs.valid});
}

void add_digests(std::vector<demo::Row>& rows) {
  const std::string text = sim::Hash{"SHAKE-128"}.extend(Key::of_type("X25519").public_pem(), 4096);
  const auto engine = sim::engine_for<sim::HashEngine>({sim::Operation::hash, {}});
  for (const sim::Hash& hash : {sim::Hash{"SHA-256"}, sim::Hash{"SHA-512"}}) {
    sim::Message message{text};
    const auto reply = engine->digest(hash.sha2_bits().value(), message);
    rows.push_back({on_the_bus, hash.name() + " of 4 KiB", reply.cycles.value(),
                    reply.bytes == hash.digest(text)});
  }
}

std::vector<demo::Row> run() {
  std::vector<demo::Row> rows;
  add_x25519(rows);
  add_ed25519(rows);
  add_digests(rows);
  return rows;
}

const sim::Register<demo::Part> part{{910, run}};

}  // namespace
