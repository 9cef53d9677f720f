#include "sim/protocols/keys/key.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/protocols/keys/chain.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/other_forms.h"
#include "sim/protocols/keys/pem.h"
#include "sim/protocols/keys/point.h"
#include "sim/protocols/keys/spelling.h"
#include "sim/protocols/keys/structures.h"

namespace sim {

namespace {

using der::Malformed;
using der::Tag;
using golden::Curve;

// The messages thrown in here go on from the file's name, which parse_key() puts before them.

bool is_private(const pem::Block& block) { return block.label.ends_with("PRIVATE KEY"); }

bool is_certificate(const pem::Block& block) { return block.label.ends_with("CERTIFICATE"); }

bool has_key(const pem::Block& block) {
  return is_private(block) || is_certificate(block) || block.label.ends_with("PUBLIC KEY") ||
         block.label.ends_with("CERTIFICATE REQUEST");
}

bool is_readable(const pem::Block& block) {
  return has_key(block) && !block.is_encrypted() && !block.label.starts_with("ENCRYPTED");
}

// The DER of the first block that fits the use, and after a certificate that of the later ones.
std::vector<std::string> choose(const std::vector<pem::Block>& blocks, KeyUse use) {
  auto block = std::ranges::find_if(blocks, use == KeyUse::as_private ? is_private : is_readable);
  if (block == blocks.end()) block = std::ranges::find_if(blocks, has_key);
  if (block == blocks.end() && blocks[0].label == "PKCS7") block = blocks.begin();
  if (block == blocks.end()) throw Malformed{"holds " + excerpt(blocks[0].label) + ", but no key"};
  if (has_key(*block) && !is_readable(*block)) throw Malformed{key_is_encrypted};
  if (block->label.starts_with("OPENSSH")) {
    if (decode_base64(block->body).value_or("").find("ssh-ed25519") != std::string::npos) {
      throw Malformed{
          "is an Ed25519 key in OpenSSH's format; convert it to PKCS #8 with a library, such as "
          "Python cryptography's load_ssh_private_key()"};
    }
    throw Malformed{"is in OpenSSH's format; `ssh-keygen -p -m PEM -f KEY` converts it"};
  }
  std::vector values{block->decode()};
  for (auto later = block + 1; is_certificate(*block) && later != blocks.end(); ++later) {
    if (const auto bytes = decode_base64(later->body)) values.push_back(*bytes);
  }
  return values;
}

// The values of a DER file, which may be several one after the other.
std::vector<std::string> split(std::string_view bytes) {
  constexpr size_t most = 64;
  std::vector<std::string> values;
  try {
    for (; values.size() < most; bytes.remove_prefix(values.back().size())) {
      values.emplace_back(der::first(bytes).whole);
    }
  } catch (const Malformed&) {
    return values;
  }
  return values;
}

// An ECDSA signature has the shape of PKCS #1's public key, but its two numbers are of one size.
bool is_signature(std::string_view bytes) {
  constexpr int longest = 571, most_shorter = 64;
  const auto pair = der::decode_signature(bytes);
  return pair && golden::bit_length(pair->r) <= longest &&
         golden::bit_length(pair->s) > std::max(golden::bit_length(pair->r) - most_shorter, 64);
}

Key parse_file(const std::string& contents, KeyUse use) {
  if (trim(plain_text(contents)).empty()) throw Malformed{"is empty"};
  const auto blocks = pem::blocks(contents);
  const auto tag = static_cast<Tag>(contents[0]);
  if (blocks.empty() && tag != Tag::sequence && tag != Tag::identifier) {
    throw Malformed{"is no key file, or its start is cut: it is neither PEM nor DER"};
  }
  const auto values = blocks.empty() ? split(contents) : choose(blocks, use);
  if (!values.empty() && is_signature(values.front())) {
    throw Malformed{"is an ECDSA signature, and no key"};
  }
  if (use == KeyUse::as_public && starts_with_issuer(values)) {
    throw Malformed{
        "is a chain that starts with its root or another issuer; put the certificate whose key "
        "is meant first, or in a file of its own"};
  }
  return decode_key(blocks.empty() ? contents : values.front(), use);
}

std::optional<Key> bare_key(const std::string& contents, const AnyCurve& any) {
  if (const auto* form = std::get_if<Curve25519>(&any)) {
    if (const auto point = bare_25519_point(contents)) return Key25519{*form, {}, point};
  } else if (const Curve* curve = std::get<const Curve*>(any)) {
    if (const auto point = bare_point(*curve, contents)) return decode_public_key(*curve, *point);
  }
  return {};
}

bool has_secret(const Key& key) {
  if (const auto* rsa = std::get_if<RsaKey>(&key)) return rsa->is_private;
  if (const auto* on_curve = std::get_if<CurveKey>(&key)) return on_curve->secret.has_value();
  return std::get<Key25519>(key).secret.has_value();
}

Key parse_any_form(const std::string& contents, KeyUse use, const AnyCurve& curve) {
  try {
    return parse_file(contents, use);
  } catch (const Malformed&) {
    if (const auto key = bare_key(contents, curve)) return *key;
    if (const auto advice = name_other_form(contents, use)) throw Malformed{*advice};
    throw;
  }
}

Key parse(const std::string& contents, KeyUse use, const AnyCurve& curve) {
  Key key = parse_any_form(contents, use, curve);
  if (use == KeyUse::as_private && !has_secret(key)) {
    throw Malformed{"holds only a public key, and a private key is needed"};
  }
  if (curve != AnyCurve{} && curve != curve_of(key)) {
    throw Malformed{
        fmt::format("holds a key for {}, and --curve says {}", type_of(key), name(curve))};
  }
  return key;
}

}  // namespace

AnyCurve curve_of(const Key& key) {
  if (const auto* on_curve = std::get_if<CurveKey>(&key)) return on_curve->curve;
  if (const auto* on_25519 = std::get_if<Key25519>(&key)) return on_25519->curve;
  return {};
}

std::string type_of(const Key& key) {
  return std::holds_alternative<RsaKey>(key) ? "RSA" : name(curve_of(key));
}

Key parse_key(const std::string& contents, const std::string& file, KeyUse use,
              const AnyCurve& curve) {
  try {
    return parse(contents, use, curve);
  } catch (const Malformed& fault) {
    throw Error{Status::bad_input, fmt::format("{} {}", file, fault.what())};
  } catch (const Error& error) {
    throw Error{error.status(), fmt::format("{} {}", file, error.what())};
  }
}

size_t count_keys(const std::string& contents) {
  return std::max<size_t>(1, std::ranges::count_if(pem::blocks(contents), has_key));
}

}  // namespace sim
