#include "sim/protocols/protocols.h"

#include <fmt/format.h>

#include "golden/compression.h"
#include "sim/base/octets.h"
#include "sim/protocols/curve25519.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/pkcs1.h"
#include "sim/protocols/rfc6979.h"

namespace sim {

using golden::bit_length;
using golden::Int;
using golden::Point;

namespace {

// The jobs put the engines' refusals into words.

class CurveJob : public Job<CurveProtocols> {
 public:
  CurveJob(const golden::Curve& curve, const Setup& setup)
      : Job{{Operation::curve_protocol, setup, &curve}}, curve_{curve} {
    if (setup_cycles) setup_cycles = engine_->prepare();
  }

  std::string sign(const Int& d, const Hash& hash, std::string_view digest) {
    const SignReply reply = checked(sign_by_rfc6979(*engine_, curve_.order, d, hash, digest), d);
    if (!reply.signature) throw std::runtime_error{"the engine refuses every nonce"};
    nonce_cycles = reply.nonce_cycles;
    return der::encode_signature(*reply.signature);
  }

  // Returns the fault, if any. A signature that cannot be read runs as (0, 0), so that the key is
  // judged all the same.
  std::string verify(const CurveKey& key, std::string_view digest, std::string_view signature) {
    const auto numbers = der::decode_signature(signature);
    const Point q = point_of(key);
    const bool valid =
        checked(engine_->verify(q, digest, numbers.value_or(golden::Signature{}))).valid;
    if (!numbers) return "it is not two numbers in strict DER";
    return valid ? "" : "it does not fit this key, message and hash";
  }

  std::string shared_secret(const Int& d, const CurveKey& peer, bool cofactor) {
    const PointReply reply = checked(engine_->shared_secret(d, point_of(peer), cofactor), d);
    return to_octets(reply.point.x, bytes_for(curve_.bits()));
  }

 private:
  Point point_of(const CurveKey& key) {
    if (key.point) return *key.point;
    if (key.compressed) return decompressed(key.compressed->x, key.compressed->y_bit);
    return checked(engine_->public_key(key.secret.value()), key.secret).point;
  }

  Point decompressed(const Int& x, bool y_bit) {
    auto reply = engine_->decompress(x, y_bit);
    // An x that has no y goes on as (x, 0), which the engine then refuses for the right reason.
    if (!reply) return golden::decompress(curve_, x, y_bit).value_or(Point{x, 0});
    decompression_cycles = std::exchange(reply->cycles, {});
    return checked(*reply).point;
  }

  template <class Reply>
  Reply checked(Reply reply, const std::optional<Int>& d = {}) {
    count(reply.cycles);
    if (reply.status == Status::ok) return reply;
    refuse(reply.status, explain(reply.status, d) + curve_.name);
  }

  std::string explain(Status status, const std::optional<Int>& d) const {
    if (status == Status::not_on_curve) return "the public key is not on ";
    if (status == Status::not_in_subgroup) {
      return "the public key is outside the prime-order subgroup of ";
    }
    if (status != Status::out_of_range) return "the engine refused the key on ";
    if (d && (*d == 0 || *d >= curve_.order)) {
      return "the private key is 0, or not below the order of ";
    }
    return "a coordinate of the public key is outside the field of ";
  }

  const golden::Curve& curve_;
};

class RsaJob : public Job<ModularEngine> {
 public:
  RsaJob(const RsaKey& key, const Scheme& scheme, const Setup& setup)
      : Job{{Operation::rsa_protocol, setup}},
        key_{key.numbers},
        has_crt_{key.has_crt},
        scheme_{scheme},
        pss_{scheme.pss || key.pss_only},
        bits_{bit_length(key_.n)} {
    if (bits_ > max_modular_bits) {
      throw Error{Status::out_of_range,
                  fmt::format("the key's modulus has {} bits, and the limit is {}", bits_,
                              max_modular_bits)};
    }
  }

  std::string sign(std::string_view digest) {
    const Int encoded = pss_ ? pss(digest).encode_with_random_salt(scheme_.salt_length)
                             : pkcs1_encode(scheme_.hash, digest, bits_);
    if (setup_cycles) {
      setup_cycles = has_crt_ ? engine_->prepare_key(key_) : engine_->prepare_modulus(key_.n);
    }
    if (has_crt_) return to_octets(checked(engine_->rsa_private(encoded, key_)), bytes_for(bits_));

    const Int signature = checked(engine_->power(encoded, key_.d, key_.n));
    if (checked(engine_->public_power(signature, key_.e, key_.n)) != encoded) {
      checked({Status::bad_input});
    }
    return to_octets(signature, bytes_for(bits_));
  }

  // Returns the fault, if any.
  std::string verify(std::string_view digest, std::string_view signature) {
    if (signature.size() != bytes_for(bits_)) {
      return fmt::format("it has {} bytes, and the modulus {}", signature.size(), bytes_for(bits_));
    }
    const Int s = from_octets(signature);
    if (setup_cycles) setup_cycles = engine_->prepare_modulus(key_.n);
    const ModularReply reply = engine_->public_power(s, key_.e, key_.n);
    if (reply.status == Status::out_of_range && s >= key_.n) {
      count(reply.cycles);
      return "it is not below the modulus";
    }
    const Int encoded = checked(reply);
    constexpr auto misfit = "it does not fit this key, message, hash and padding";
    if (!pss_) return pkcs1_encode(scheme_.hash, digest, bits_) == encoded ? "" : misfit;
    const auto salt = pss(digest).salt_of(encoded);
    if (!salt) return misfit;
    if (salt->size() == scheme_.salt_length.value_or(salt->size())) return "";
    return fmt::format("its salt has {} bytes, and not {}; see --salt-length", salt->size(),
                       *scheme_.salt_length);
  }

 private:
  Pss pss(std::string_view digest) const {
    return {scheme_.hash, {scheme_.mask_hash.value_or(scheme_.hash)}, std::string{digest}, bits_};
  }

  Int checked(const ModularReply& reply) {
    count(reply.cycles);
    if (reply.status == Status::ok) return reply.value;
    refuse(reply.status,
           reply.status == Status::bad_modulus    ? "the key's modulus, or a prime, is even or 1"
           : reply.status == Status::out_of_range ? "a number of the key is too large"
                                                  : "the key's numbers do not fit together");
  }

  const golden::RsaKey& key_;
  bool has_crt_;
  const Scheme& scheme_;
  bool pss_;
  int bits_;
};

const CurveKey& ecdsa_key(const Key& key, const Scheme& scheme) {
  const auto& curve_key = std::get<CurveKey>(key);
  if (scheme.pss) {
    throw Error{Status::bad_input, "PSS is for RSA, and the key is on " + curve_key.curve->name};
  }
  return curve_key;
}

void check_exchange_key(const Key& key, const char* whose) {
  if (!std::holds_alternative<RsaKey>(key) && curve_of(key) != AnyCurve{Curve25519::ed25519})
    return;
  throw Error{Status::bad_input,
              std::holds_alternative<RsaKey>(key)
                  ? fmt::format("ECDH needs keys on a curve, and the {} key is for RSA", whose)
                  : fmt::format("the {} key is for Ed25519, which only signs; `openssl genpkey "
                                "-algorithm X25519` makes a key for an exchange",
                                whose)};
}

}  // namespace

Octets sign(const Key& key, const Scheme& scheme, std::string_view digest, const Setup& setup) {
  if (const auto* rsa = std::get_if<RsaKey>(&key)) {
    if (!rsa->has_crt && setup.protection != Protection::none) {
      throw Error{Status::unsupported, "blinding needs the RSA key's e and its two primes"};
    }
    RsaJob job{*rsa, scheme, setup};
    return job.finish(job.sign(digest));
  }
  const CurveKey& ours = ecdsa_key(key, scheme);
  CurveJob job{*ours.curve, setup};
  return job.finish(job.sign(ours.secret.value(), scheme.hash, digest));
}

Verification verify(const Key& key, const Scheme& scheme, std::string_view digest,
                    std::string_view signature, const Setup& setup) {
  if (const auto* rsa = std::get_if<RsaKey>(&key)) {
    RsaJob job{*rsa, scheme, setup};
    return job.verdict(job.verify(digest, signature));
  }
  const CurveKey& theirs = ecdsa_key(key, scheme);
  CurveJob job{*theirs.curve, setup};
  return job.verdict(job.verify(theirs, digest, signature));
}

Octets shared_secret(const Key& key, const Key& peer, bool cofactor, const Setup& setup) {
  check_exchange_key(key, "private");
  check_exchange_key(peer, "peer's");
  if (curve_of(key) != curve_of(peer)) {
    throw Error{
        Status::bad_input,
        fmt::format("the keys are on different curves: the private key on {}, the peer's on {}",
                    type_of(key), type_of(peer))};
  }
  if (const auto* ours = std::get_if<CurveKey>(&key)) {
    CurveJob job{*ours->curve, setup};
    return job.finish(job.shared_secret(ours->secret.value(), std::get<CurveKey>(peer), cofactor));
  }
  if (cofactor) {
    throw Error{Status::bad_input,
                "--cofactor is not for X25519, whose scalar includes the cofactor"};
  }
  return x25519_secret(std::get<Key25519>(key), std::get<Key25519>(peer), setup);
}

}  // namespace sim
