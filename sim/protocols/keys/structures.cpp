#include "sim/protocols/keys/structures.h"

#include <fmt/format.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>

#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/base/status.h"
#include "sim/openssl/handles.h"
#include "sim/protocols/keys/der.h"
#include "sim/protocols/keys/point.h"

namespace sim {

namespace {

using der::Malformed;
using der::Tag;
using der::Value;
using golden::Curve;

// Explicit parameters are taken only if they are those of a named curve.
std::string curve_name(const Value& parameters) {
  if (parameters.tag == Tag::identifier) return parameters.name();
  constexpr size_t longest = 1024;  // twice those of the largest curve
  int nid = NID_undef;
  const unsigned char* start = unsigned_data(parameters.whole);
  if (parameters.tag == Tag::sequence && parameters.whole.size() <= longest) {
    const openssl::Owned<EC_GROUP> group{
        d2i_ECPKParameters(nullptr, &start, parameters.whole.size()), EC_GROUP_free};
    if (group) nid = EC_GROUP_check_named_curve(group.get(), 0, nullptr);
  }
  ERR_clear_error();
  if (nid > 0) return OBJ_nid2sn(nid);
  throw Error{Status::unsupported,
              "has explicit curve parameters that are those of no known curve"};
}

const Curve& named_curve(const Value& parameters) {
  const std::string name = curve_name(parameters);
  if (const Curve* curve = find_curve(name)) return *curve;
  throw Error{Status::unsupported,
              "is on the curve " + name + ", which this build does not have; see `pksim list`"};
}

// ECPrivateKey of RFC 5915. Inside PKCS #8 the curve is known already.
CurveKey sec1_key(const Value& value, const Curve* curve, KeyUse use) {
  if (!value.starts_with({Tag::integer, Tag::octet_string})) {
    throw Malformed{"is damaged: it has no private key where one belongs"};
  }
  const auto parts = value.parts();
  std::optional<Value> point;
  for (const Value& part : parts) {
    if (part.tag == Tag::context_1) point = der::first(part.contents);
    if (part.tag != Tag::context_0) continue;
    const Curve* inner = &named_curve(der::first(part.contents));
    if (curve != nullptr && curve != inner) throw Malformed{"is damaged: it names two curves"};
    curve = inner;
  }
  if (curve == nullptr) throw Malformed{"names no curve"};
  CurveKey key{curve};
  if (point && use == KeyUse::as_public) key = decode_public_key(*curve, point->bits());
  key.secret = from_octets(parts[1].contents);
  return key;
}

// RFC 8410, sections 4 and 7.
Key25519 key_25519(Curve25519 curve, std::string_view bytes, bool is_private) {
  if (is_private) {
    const Value inner = der::first(bytes);
    if (inner.tag != Tag::octet_string || inner.whole.size() != bytes.size()) {
      throw Malformed{"is damaged: it has no private key where one belongs"};
    }
    bytes = inner.contents;
  }
  if (bytes.size() != key_25519_bytes) {
    const bool is_seed = is_private && curve == Curve25519::ed25519;
    throw Malformed{fmt::format("has an {} {} key of {} bytes; {}", name(curve),
                                is_private ? "private" : "public", bytes.size(),
                                is_seed ? key_is_the_seed : "such a key has 32")};
  }
  Key25519 key{curve};
  (is_private ? key.secret : key.point) = bytes;
  return key;
}

// RSAPublicKey or RSAPrivateKey of RFC 8017, appendix A.1.
RsaKey pkcs1_key(const Value& value) {
  constexpr size_t two_primes = 9;  // a tenth part lists further primes
  const auto parts = value.parts();
  if (parts.size() == 2) {
    RsaKey key;
    key.numbers.n = parts[0].number();
    key.numbers.e = parts[1].number();
    return key;
  }
  if (parts.size() != two_primes && parts.size() != two_primes + 1) {
    throw Malformed{"holds neither an RSA key nor a key on a curve"};
  }
  const auto at = [&](size_t i) { return parts[i].number(); };
  // Some writers know only d, or only the primes, and leave the rest 0.
  return {.numbers = {at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8)},
          .is_private = true,
          .has_crt = parts.size() == two_primes && at(4) != 0 && at(5) != 0 && at(6) != 0 &&
                     at(7) != 0 && at(8) != 0};
}

std::string algorithm_name(const Value& algorithm) {
  if (!algorithm.starts_with({Tag::identifier})) throw Malformed{"names no algorithm"};
  return algorithm.parts()[0].name();
}

// RSASSA-PSS-params of RFC 8017, appendix A.2.3.
PssLimits pss_limits(const Value& parameters) {
  constexpr int longest_salt = 1 << 16;
  PssLimits limits;
  for (const Value& part : parameters.parts()) {
    const Value value = der::first(part.contents);
    if (part.tag == Tag::context_0) {
      limits.hash = algorithm_name(value);
    } else if (part.tag == Tag::context_1 && algorithm_name(value) == SN_mgf1) {
      limits.mask_hash = algorithm_name(value.parts().back());
    } else if (part.tag == Tag::context_2 && value.number() <= longest_salt) {
      limits.least_salt = value.number().get_ui();
    } else if (part.tag != Tag::context_3 || value.number() != 1) {
      throw Error{Status::unsupported,
                  "holds an RSA-PSS key with a mask, salt or trailer that PKCS #1 does not define"};
    }
  }
  return limits;
}

// A key behind its AlgorithmIdentifier: in PKCS #8, or in a SubjectPublicKeyInfo.
Key identified_key(const Value& algorithm, const Value& payload, KeyUse use) {
  const std::string type = algorithm_name(algorithm);
  const auto parts = algorithm.parts();
  const bool is_private = payload.tag == Tag::octet_string;
  const std::string_view bytes = is_private ? payload.contents : payload.bits();
  const int nid = parts[0].nid();

  if (nid == NID_X9_62_id_ecPublicKey) {
    if (parts.size() < 2) throw Malformed{"names no curve"};
    const Curve& curve = named_curve(parts[1]);
    if (is_private) return sec1_key(der::first(bytes), &curve, use);
    return decode_public_key(curve, bytes);
  }
  if (nid == NID_X25519) return key_25519(Curve25519::x25519, bytes, is_private);
  if (nid == NID_ED25519) return key_25519(Curve25519::ed25519, bytes, is_private);
  if (nid != NID_rsaEncryption && nid != NID_rsassaPss) {
    throw Error{Status::unsupported, "holds a key of the type " + type +
                                         "; this build has RSA, ECDSA, ECDH, Ed25519 and X25519"};
  }
  RsaKey key = pkcs1_key(der::first(bytes));
  key.pss_only = nid == NID_rsassaPss;
  if (key.pss_only && parts.back().tag == Tag::sequence) key.pss_limits = pss_limits(parts.back());
  return key;
}

bool is_public_key_info(const Value& value) {
  return value.starts_with({Tag::sequence, Tag::bit_string});
}

}  // namespace

// The formats differ in their first few tags, so a label is not needed to tell them apart.
Key decode_key(std::string_view bytes, KeyUse use) {
  constexpr int pkcs12_version = 3;
  Value value = der::first(bytes);
  // `openssl ecparam -genkey -outform DER` writes the curve before the key.
  if (value.tag == Tag::identifier ||
      value.starts_with({Tag::integer, Tag::sequence, Tag::sequence})) {
    if (value.tag == Tag::sequence && value.parts()[0].number() == pkcs12_version) {
      throw Malformed{"is a PKCS #12 bundle; `openssl pkcs12 -in KEY -noenc` writes it as PEM"};
    }
    if (value.whole.size() == bytes.size()) throw Malformed{"holds parameters, but no key"};
    value = der::first(bytes.substr(value.whole.size()));
  }
  const auto parts = value.parts();
  if (value.starts_with({Tag::integer, Tag::sequence, Tag::octet_string})) {
    return identified_key(parts[1], parts[2], use);
  }
  if (value.starts_with({Tag::integer, Tag::octet_string})) return sec1_key(value, nullptr, use);
  if (value.starts_with({Tag::integer, Tag::integer})) return pkcs1_key(value);
  if (value.starts_with({Tag::sequence, Tag::octet_string})) throw Malformed{key_is_encrypted};
  if (is_public_key_info(value)) return identified_key(parts[0], parts[1], use);
  if (value.starts_with({Tag::sequence, Tag::sequence, Tag::bit_string})) {
    for (const Value& field : parts[0].parts()) {
      if (is_public_key_info(field)) return identified_key(field.parts()[0], field.parts()[1], use);
    }
  }
  if (value.starts_with({Tag::identifier, Tag::context_0})) {
    throw Malformed{"is a PKCS #7 bundle; `openssl pkcs7 -print_certs` writes its certificates"};
  }
  throw Malformed{"holds no key or certificate in a format that pksim reads"};
}

}  // namespace sim
