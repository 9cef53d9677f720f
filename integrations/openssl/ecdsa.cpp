// ECDSA, with its signatures in DER.
#include <openssl/ec.h>

#include "device.h"
#include "signature.h"

namespace provider {

namespace {

constexpr char ecdsa[] = "ECDSA";
// From OpenSSL 3.2 on. Its value 1 is RFC 6979.
constexpr char nonce_type[] = "nonce-type";

using Pair = Owned<ECDSA_SIG, ECDSA_SIG_free>;

Bytes encode(View r, View s) {
  const Pair pair{ECDSA_SIG_new()};
  Owned<BIGNUM, BN_free> first{BN_bin2bn(r.data(), r.size(), nullptr)};
  Owned<BIGNUM, BN_free> second{BN_bin2bn(s.data(), s.size(), nullptr)};
  require(pair && first && second);
  ECDSA_SIG_set0(pair.get(), first.release(), second.release());
  return der<i2d_ECDSA_SIG>(pair.get());
}

// A signature has one encoding only.
Pair decode(View signature) {
  const uint8_t* next = signature.data();
  Pair pair{d2i_ECDSA_SIG(nullptr, &next, signature.size())};
  if (!pair || der<i2d_ECDSA_SIG>(pair.get()) != Bytes(signature.begin(), signature.end())) {
    throw Failure{Reason::bad_signature, "it is not in DER"};
  }
  return pair;
}

Bytes bytes_of(const BIGNUM* value) {
  Bytes bytes(BN_num_bytes(value) + 1);
  BN_bn2binpad(value, bytes.data(), bytes.size());
  return bytes;
}

std::optional<pk_sha> sha_of(const Hash& hash) {
  switch (hash ? EVP_MD_get_type(hash.get()) : NID_undef) {
    case NID_sha224:
      return PK_SHA224;
    case NID_sha256:
      return PK_SHA256;
    case NID_sha384:
      return PK_SHA384;
    case NID_sha512:
      return PK_SHA512;
    default:
      return {};
  }
}

class Ecdsa : public Signature {
 public:
  using Signature::Signature;

 private:
  Names known() const override {
    return {OSSL_SIGNATURE_PARAM_DIGEST, OSSL_SIGNATURE_PARAM_PROPERTIES,
            OSSL_SIGNATURE_PARAM_DIGEST_SIZE, nonce_type};
  }

  Parameters key_values() const override { return key_parameters<ec>(key()); }

  // The default provider refuses a digest of another length than its hash's.
  const pk_curve* curve_for(View digest) const {
    const size_t length = chosen().integer(OSSL_SIGNATURE_PARAM_DIGEST_SIZE);
    return length == 0 || length == digest.size() ? curve_of(key_values()) : nullptr;
  }

  std::optional<Bytes> signature_of(View digest) override {
    const pk_curve* curve = curve_for(digest);
    if (curve == nullptr) return {};
    const Bytes d = key_values().number(OSSL_PKEY_PARAM_PRIV_KEY, pk_order_bytes(curve));
    const int nonce = chosen().integer(nonce_type);
    const auto sha = sha_of(fetch_hash(chosen().text(OSSL_SIGNATURE_PARAM_DIGEST)));
    if (d.empty() || (nonce != 0 && (nonce != 1 || !sha))) return {};

    Bytes r(d.size()), s(d.size());
    const bool done = on_device(settings(), "sign", ec, [&](pk_device* device) {
      if (nonce == 0) return pk_sign(device, curve, number(d), number(digest), r.data(), s.data());
      return pk_sign_deterministic(device, curve, number(d), *sha, number(digest), number({}),
                                   r.data(), s.data());
    });
    return done ? std::optional{encode(r, s)} : std::nullopt;
  }

  bool accepts(View digest, View signature) override {
    const pk_curve* curve = curve_for(digest);
    if (curve == nullptr) return false;
    const PublicPoint q{key_values(), curve};
    if (!q.exists()) return false;

    const Pair pair = decode(signature);
    const Bytes r = bytes_of(ECDSA_SIG_get0_r(pair.get()));
    const Bytes s = bytes_of(ECDSA_SIG_get0_s(pair.get()));
    return on_device(settings(), "verify", ec, [&](pk_device* device) {
      return pk_verify(device, curve, q.point(), number(digest), number(r), number(s));
    });
  }
};

}  // namespace

Algorithm ecdsa_algorithm() { return algorithm<Ecdsa, signature_kind, ecdsa>(Ecdsa::functions()); }

}  // namespace provider
