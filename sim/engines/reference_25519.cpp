// The reference's SHA-2, X25519 and Ed25519, behind the engines' interfaces.
#include "golden/sha2.h"
#include "sim/engines/reference.h"

namespace sim {

namespace {

using std::string_view;

class GoldenHash : public HashEngine {
 public:
  BytesReply digest(int bits, Message& message) override {
    golden::Sha2 hash{bits};
    message.read([&](string_view piece) { hash.update(piece); });
    return {Status::ok, hash.digest()};
  }

  BytesReply hmac(int bits, string_view key, string_view message) override {
    return {Status::ok, golden::hmac_sha2(bits, key, message)};
  }
};

// One pass over the message gives the SHA-512 of the domain, a head and the message, for each head.
std::vector<std::string> hashes(const Ed25519Mode& mode, const std::vector<std::string>& heads,
                                Message& message) {
  std::vector<golden::Sha2> open(heads.size(), golden::Sha2{512});
  for (size_t i = 0; i < heads.size(); ++i) open[i].update(mode.domain() + heads[i]);
  message.read([&](string_view piece) {
    for (golden::Sha2& hash : open) hash.update(piece);
  });
  std::vector<std::string> digests(open.size());
  for (size_t i = 0; i < open.size(); ++i) digests[i] = open[i].digest();
  return digests;
}

class Golden25519 : public Protocols25519 {
 public:
  BytesReply x25519(string_view k, string_view u) override {
    if (!is_whole(k) || !is_whole(u)) return {Status::bad_input};
    return {Status::ok, golden::x25519(k, u)};
  }

  BytesReply x25519_public_key(string_view k) override {
    return x25519(k, golden::to_little_endian(9));
  }

  BytesReply x25519_exchange(string_view k, string_view peer) override {
    BytesReply reply = x25519(k, peer);
    if (reply.bytes == golden::to_little_endian(0)) return {Status::not_in_subgroup};
    return reply;
  }

  BytesReply public_key(string_view seed) override {
    if (!is_whole(seed)) return {Status::bad_input};
    return {Status::ok, golden::ed25519_public_key(seed)};
  }

  BytesReply validate(string_view public_key) override {
    if (!is_whole(public_key)) return {Status::bad_input};
    constexpr std::array by_verdict{Status::ok, Status::out_of_range, Status::not_on_curve,
                                    Status::not_in_subgroup};
    return {by_verdict.at(static_cast<size_t>(golden::ed25519_validate(public_key)))};
  }

  BytesReply sign(string_view seed, const Ed25519Mode& mode, Message& message) override {
    if (!is_whole(seed)) return {Status::bad_input};
    auto digest = prehash(mode, message);
    Message& body = digest ? *digest : message;
    const std::string halves = golden::sha2(512, seed);
    const std::string a = halves.substr(0, 32), prefix = halves.substr(32);
    const std::string nonce = hashes(mode, {prefix}, body)[0];
    const std::string r = golden::ed25519_commitment(nonce);
    const auto second = hashes(mode, {prefix, r + golden::ed25519_public_point(a)}, body);
    if (second[0] != nonce) return {Status::bad_input};
    return {Status::ok, r + golden::ed25519_response(a, nonce, second[1])};
  }

  VerifyReply verify(string_view public_key, const Ed25519Mode& mode, Message& message,
                     string_view signature) override {
    if (const Status status = validate(public_key).status; status != Status::ok) return {status};
    auto digest = prehash(mode, message);
    const std::string head = std::string{signature.substr(0, 32)}.append(public_key);
    const std::string challenge = hashes(mode, {head}, digest ? *digest : message)[0];
    return {Status::ok, golden::ed25519_check(public_key, challenge, signature)};
  }

 private:
  static bool is_whole(string_view key) { return key.size() == 32; }

  static std::optional<Message> prehash(const Ed25519Mode& mode, Message& message) {
    if (!mode.prehash || mode.prehashed) return {};
    return Message{GoldenHash{}.digest(512, message).bytes};
  }
};

}  // namespace

std::unique_ptr<HashEngine> reference_hash() { return std::make_unique<GoldenHash>(); }

std::unique_ptr<Protocols25519> reference_25519() { return std::make_unique<Golden25519>(); }

}  // namespace sim
