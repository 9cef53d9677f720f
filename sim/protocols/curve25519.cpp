#include "sim/protocols/curve25519.h"

#include <fmt/format.h>

namespace sim {

namespace {

class Job25519 : public Job<Protocols25519> {
 public:
  explicit Job25519(const Setup& setup) : Job{{Operation::protocol_25519, setup}} {}

  std::string x25519(std::string_view k, const std::optional<std::string>& u) {
    prepare();
    return checked(u ? engine_->x25519(k, *u) : engine_->x25519_public_key(k)).bytes;
  }

  std::string secret(const Key25519& key, const Key25519& peer) {
    prepare();
    const BytesReply reply = engine_->x25519_exchange(key.secret.value(), point_of(peer));
    if (reply.status == Status::not_in_subgroup) {
      refuse(reply.status, "the peer's X25519 key has a low order, so the secret is all zeros");
    }
    if (reply.status == Status::not_on_curve) {
      refuse(reply.status, "the peer's X25519 key is on the twist, where blinding is not possible");
    }
    return checked(reply).bytes;
  }

  std::string sign(const std::string& seed, const Ed25519Mode& mode, Message& message) {
    if (setup_cycles) setup_cycles = engine_->prepare_key(seed);
    const BytesReply reply = engine_->sign(seed, mode, message);
    if (reply.status == Status::bad_input && !message.whole()) {
      refuse(reply.status,
             "the message changed between the two passes of Ed25519, so nothing was signed");
    }
    return checked(reply).bytes;
  }

  // Returns the fault, if any. The key is judged even if the signature cannot be one.
  std::string verify(const Key25519& key, const Ed25519Mode& mode, Message& message,
                     std::string_view signature) {
    prepare();
    const std::string point = point_of(key);
    if (signature.size() != ed25519_signature_bytes) {
      checked(engine_->validate(point));
      return fmt::format("it has {} bytes, and one by Ed25519 has {}", signature.size(),
                         ed25519_signature_bytes);
    }
    if (checked(engine_->verify(point, mode, message, signature)).valid) return "";
    if (mode.prehash) return "it does not fit this key, message and context, by Ed25519ph";
    if (!mode.context.empty()) return "it does not fit this key, message and context";
    return "it does not fit this key and message, by plain Ed25519";
  }

 private:
  void prepare() {
    if (setup_cycles) setup_cycles = engine_->prepare();
  }

  std::string point_of(const Key25519& key) {
    if (key.point) return *key.point;
    const std::string& secret = key.secret.value();
    return checked(key.curve == Curve25519::x25519 ? engine_->x25519_public_key(secret)
                                                   : engine_->public_key(secret))
        .bytes;
  }

  template <class Reply>
  Reply checked(Reply reply) {
    count(reply.cycles);
    if (reply.status != Status::ok) refuse(reply.status, explain(reply.status));
    return reply;
  }

  static std::string explain(Status status) {
    if (status == Status::out_of_range) return "the public key's y is outside the field of Ed25519";
    if (status == Status::not_on_curve) return "the public key is not on Ed25519";
    if (status != Status::not_in_subgroup) return "the engine refused an operand";
    return "the public key does not have the prime order of Ed25519's subgroup";
  }
};

}  // namespace

Octets x25519(std::string_view k, const std::optional<std::string>& u, const Setup& setup) {
  Job25519 job{setup};
  return job.finish(job.x25519(k, u));
}

Octets x25519_secret(const Key25519& key, const Key25519& peer, const Setup& setup) {
  Job25519 job{setup};
  return job.finish(job.secret(key, peer));
}

Octets sign(const Key25519& key, const Ed25519Mode& mode, Message& message, const Setup& setup) {
  Job25519 job{setup};
  return job.finish(job.sign(key.secret.value(), mode, message));
}

Verification verify(const Key25519& key, const Ed25519Mode& mode, Message& message,
                    std::string_view signature, const Setup& setup) {
  Job25519 job{setup};
  return job.verdict(job.verify(key, mode, message, signature));
}

}  // namespace sim
