#include "golden/ed25519.h"

#include <stdexcept>

#include "golden/sha2.h"

namespace golden {

namespace {

using namespace edwards25519;

std::string expand(std::string_view seed) {
  if (seed.size() != 32) throw std::invalid_argument{"an Ed25519 seed has 32 bytes"};
  return sha2(512, seed);
}

std::string hash(const Ed25519Variant& variant, const std::string& head, std::string_view message) {
  const std::string body = variant.prehash ? sha2(512, message) : std::string{message};
  return sha2(512, variant.domain() + head + body);
}

Int scalar(std::string_view digest) { return from_little_endian(digest) % order(); }

}  // namespace

std::string Ed25519Variant::domain() const {
  if (context.size() > 255) throw std::invalid_argument{"a context has up to 255 bytes"};
  if (!prehash && context.empty()) return {};
  return std::string{"SigEd25519 no Ed25519 collisions"} + static_cast<char>(prehash) +
         static_cast<char>(context.size()) + context;
}

std::string ed25519_public_key(std::string_view seed) {
  return ed25519_public_point(expand(seed).substr(0, 32));
}

Ed25519Key ed25519_validate(std::string_view public_key) {
  const auto point = decode(public_key);
  if (from_little_endian(public_key) % power_of_two(255) >= p()) return Ed25519Key::out_of_range;
  if (!point) return Ed25519Key::not_on_curve;
  const bool has_order = *point != neutral() && multiply(order(), *point) == neutral();
  return has_order ? Ed25519Key::valid : Ed25519Key::not_in_subgroup;
}

std::string ed25519_sign(std::string_view seed, std::string_view message,
                         const Ed25519Variant& variant) {
  const std::string halves = expand(seed), a = halves.substr(0, 32);
  const std::string nonce = hash(variant, halves.substr(32), message);
  const std::string r = ed25519_commitment(nonce);
  return r + ed25519_response(a, nonce, hash(variant, r + ed25519_public_point(a), message));
}

bool ed25519_verify(std::string_view public_key, std::string_view message,
                    std::string_view signature, const Ed25519Variant& variant) {
  const std::string head = std::string{signature.substr(0, 32)}.append(public_key);
  return ed25519_check(public_key, hash(variant, head, message), signature);
}

std::string ed25519_public_point(std::string_view a) { return encode(multiply(clamp(a), base())); }

std::string ed25519_commitment(std::string_view nonce) {
  return encode(multiply(scalar(nonce), base()));
}

std::string ed25519_response(std::string_view a, std::string_view nonce,
                             std::string_view challenge) {
  return to_little_endian((scalar(nonce) + scalar(challenge) * clamp(a)) % order());
}

bool ed25519_check(std::string_view public_key, std::string_view challenge,
                   std::string_view signature) {
  if (ed25519_validate(public_key) != Ed25519Key::valid || signature.size() != 64) return false;
  const Int s = from_little_endian(signature.substr(32));
  const Point ka = multiply(scalar(challenge), decode(public_key).value());
  return s < order() && encode(add(multiply(s, base()), negate(ka))) == signature.substr(0, 32);
}

}  // namespace golden
