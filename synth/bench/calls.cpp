#include "synth/bench/calls.h"

#include <stdexcept>

#include "golden/ecdsa.h"
#include "golden/ed25519.h"
#include "golden/modular.h"
#include "sim/accelerator/accelerator.h"
#include "sim/accelerator/driver_values.h"
#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/model/meter.h"
#include "synth/pksynth/report.h"

namespace bench {
namespace {

using golden::Int;
using Reply = sim::Accelerator::Reply;

std::uint64_t cycles_if(bool right, const Reply& reply) {
  if (!right || !reply.valid()) throw std::runtime_error{"the accelerator gave a wrong result"};
  return reply.cycles.value();
}

std::uint64_t rsa_cycles(sim::Profile profile, int bits, bool is_private, bool prepared) {
  const golden::RsaKey key = fixed_rsa_key(bits);
  const Int input = key.n / 3;
  sim::Accelerator accelerator{profile, 0};
  if (prepared) is_private ? accelerator.prepare_key(key) : accelerator.prepare_modulus(key.n);
  sim::restart_meter();
  const Reply reply = is_private ? accelerator.rsa_private(input, key)
                                 : accelerator.rsa_public(input, key.e, key.n);
  return cycles_if(reply.value == golden::modular_power(input, is_private ? key.d : key.e, key.n),
                   reply);
}

std::uint64_t curve_cycles(sim::Profile profile, const golden::Curve& curve,
                           const std::string& verb, bool prepared) {
  const Int d = curve.order / 3, k = curve.order / 5;
  const golden::Point q = curve.multiply(d, curve.generator);
  const std::string digest(32, 'x');
  const sim::Accelerator::Digest bytes{sim::unsigned_data(digest), digest.size()};
  const golden::Signature signature = golden::ecdsa_sign(curve, d, k, digest).value();

  sim::Accelerator accelerator{profile, sim::binary_field_of(curve)};
  if (prepared) accelerator.prepare(curve);
  sim::restart_meter();
  if (verb == "sign") {
    const Reply reply = accelerator.sign(curve, d, bytes, k);
    return cycles_if(golden::Signature{reply.r, reply.s} == signature, reply);
  }
  if (verb == "nonce") {
    const Reply reply = accelerator.sign_deterministic(curve, d, PK_SHA256, bytes);
    cycles_if(golden::ecdsa_verify(curve, q, digest, {reply.r, reply.s}), reply);
    return reply.nonce_cycles;
  }
  if (verb == "decompression") {
    const Reply reply = accelerator.decompress(curve, q.x, golden::bit(q.y, 0));
    return cycles_if(reply.point == q, reply);
  }
  if (verb == "verify")
    return cycles_if(true, accelerator.verify(curve, q, bytes, signature.r, signature.s));
  const Reply reply = accelerator.ecdh(curve, k, q, false);
  return cycles_if(reply.value == curve.multiply(k, q).x, reply);
}

std::uint64_t cycles_25519(sim::Profile profile, const std::string& verb, bool prepared) {
  const std::string secret(PK_25519_BYTES, 'k'), message(32, 'x');
  const std::string signature = golden::ed25519_sign(secret, message);
  const std::string public_key = golden::ed25519_public_key(secret);
  const pk_number key = sim::driver_bytes(secret), input = sim::driver_bytes(message);

  sim::Accelerator accelerator{profile, 0};
  if (prepared) accelerator.call(pk_prepare_ed25519_key, key);
  sim::restart_meter();
  if (verb == "verify") {
    return cycles_if(
        true, accelerator.call(pk_ed25519_verify, nullptr, sim::driver_bytes(public_key), input,
                               sim::driver_bytes(signature)));
  }
  const std::string expected = verb == "sign"     ? signature
                               : verb == "keygen" ? golden::x25519_base(secret)
                                                  : golden::x25519(secret, message);
  std::vector<uint8_t> out(expected.size());
  const Reply reply =
      verb == "sign"     ? accelerator.call(pk_ed25519_sign, nullptr, key, input, out.data())
      : verb == "keygen" ? accelerator.call(pk_x25519_public_key, key, out.data())
                         : accelerator.call(pk_x25519_exchange, key, input, out.data());
  return cycles_if(std::string(out.begin(), out.end()) == expected, reply);
}

}  // namespace

// From the first primes above 6/8 and 7/8 of 2^(bits/2).
golden::RsaKey fixed_rsa_key(int bits) {
  const Int e = 65537;
  Int p = Int{6} << (bits / 2 - 3), q = Int{7} << (bits / 2 - 3);
  mpz_nextprime(p.get_mpz_t(), p.get_mpz_t());
  mpz_nextprime(q.get_mpz_t(), q.get_mpz_t());
  return golden::rsa_key_from_primes(p, q, e, golden::modular_inverse(e, lcm(p - 1, q - 1)))
      .value();
}

std::uint64_t call_cycles(sim::Profile profile, const std::string& operation, bool prepared) {
  const std::string subject = operation.substr(0, operation.find(' '));
  const std::string verb = operation.substr(subject.size() + 1);
  if (subject.ends_with("25519")) return cycles_25519(profile, verb, prepared);
  if (!subject.starts_with("RSA-"))
    return curve_cycles(profile, sim::curve_named(subject), verb, prepared);
  return rsa_cycles(profile, std::stoi(subject.substr(4)), verb == "private", prepared);
}

std::string calls_table() {
  std::vector<synth::Row> lines{{"Call", "State", "Cycles on `fast`", "Cycles on `lean`"}};
  const auto add = [&](const std::string& operation, bool prepared) {
    lines.push_back({operation, prepared ? "Prepared" : "First call"});
    for (const auto profile : {sim::Profile::fast, sim::Profile::lean}) {
      lines.back().push_back(synth::with_commas(call_cycles(profile, operation, prepared)));
    }
  };
  for (const char* operation :
       {"P-256 sign", "P-256 verify", "P-256 ECDH", "X25519 exchange", "X25519 keygen",
        "Ed25519 sign", "Ed25519 verify", "RSA-2048 private", "RSA-2048 public"}) {
    add(operation, false);
  }
  for (const char* operation : {"P-256 nonce", "P-256 decompression"}) add(operation, true);
  for (const char* operation : {"K-163 sign", "K-163 verify", "B-233 sign", "B-233 verify"}) {
    add(operation, false);
    add(operation, true);
  }
  return synth::markdown_table(lines, 2);
}

}  // namespace bench
