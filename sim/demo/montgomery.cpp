// The Montgomery engine's rows of `make sim`: RSA-2048 both ways, and P-256.
#include "sim/engines/montgomery.h"

#include "sim/demo/demo.h"
#include "sim/openssl/curve.h"
#include "sim/openssl/key.h"
#include "sim/protocols/pkcs1.h"

namespace {

using golden::Int;

constexpr const char* engine_name = "montgomery fast";

void add_rsa_rows(std::vector<demo::Row>& rows, sim::Montgomery& engine) {
  constexpr int bits = 2048;
  const std::string hash = "SHA256", message = "pkcore";
  const auto openssl = sim::openssl::Key::rsa(bits);
  const golden::RsaKey key = openssl.rsa_numbers();
  const Int signature = openssl.rsa_signature(hash, message);
  const Int encoded = sim::pkcs1_encode(hash, message, bits);

  const auto add = [&](const char* what, const sim::ModularReply& reply, const Int& right) {
    rows.push_back({engine_name, what, reply.cycles.value(),
                    reply.status == sim::Status::ok && reply.value == right});
  };
  add("RSA-2048 signature", engine.rsa_private(encoded, key), signature);
  add("RSA-2048 verification", engine.public_power(signature, key.e, key.n), encoded);
}

void add_curve_rows(std::vector<demo::Row>& rows, sim::Montgomery& engine) {
  const auto& curve = golden::prime_curve("P-256");
  const sim::openssl::Curve openssl{curve};
  const auto ours = openssl.generate_key(), theirs = openssl.generate_key();
  const golden::Point shared = openssl.multiply(theirs.secret, ours.point);

  const auto add = [&](const char* what, const sim::PointReply& reply, const golden::Point& right) {
    rows.push_back({engine_name, what, reply.cycles.value(),
                    reply.status == sim::Status::ok && reply.point == right});
  };
  add("P-256 public key", engine.multiply(curve, ours.secret, curve.generator), ours.point);
  add("P-256 shared point", engine.multiply(curve, ours.secret, theirs.point), shared);
  add("P-256 kP + lQ",
      engine.double_multiply(curve, theirs.secret, curve.generator, ours.secret, theirs.point),
      openssl.add(theirs.point, shared));
}

std::vector<demo::Row> run() {
  std::vector<demo::Row> rows;
  sim::Montgomery engine{sim::Profile::fast};
  add_rsa_rows(rows, engine);
  add_curve_rows(rows, engine);
  return rows;
}

const sim::Register<demo::Part> part{{300, run}};

}  // namespace
