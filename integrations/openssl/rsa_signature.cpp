// RSA's signatures: PKCS #1 v1.5 and PSS.

// libcrypto's padding functions are deprecated, and nothing has replaced them.
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "rsa_key.h"
#include "signature.h"

namespace provider {

namespace {

// The hashes whose DigestInfo is their identifier, a NULL and the digest.
bool has_plain_digest_info(int hash) {
  constexpr int hashes[] = {NID_md5,        NID_ripemd160, NID_sha1,     NID_sha224,
                            NID_sha256,     NID_sha384,    NID_sha512,   NID_sha512_224,
                            NID_sha512_256, NID_sha3_224,  NID_sha3_256, NID_sha3_384,
                            NID_sha3_512};
  return std::ranges::count(hashes, hash) != 0;
}

Bytes digest_info(int hash, View digest) {
  const Owned<X509_SIG, X509_SIG_free> info{X509_SIG_new()};
  require(info != nullptr);
  X509_ALGOR* identifier = nullptr;
  ASN1_OCTET_STRING* value = nullptr;
  X509_SIG_getm(info.get(), &identifier, &value);
  require(X509_ALGOR_set0(identifier, OBJ_nid2obj(hash), V_ASN1_NULL, nullptr) == 1 &&
          ASN1_OCTET_STRING_set(value, digest.data(), digest.size()) == 1);
  return der<i2d_X509_SIG>(info.get());
}

// PSS's functions read the modulus's length from such an object.
Owned<RSA, RSA_free> with_modulus(View modulus) {
  Owned<RSA, RSA_free> key{RSA_new()};
  Owned<BIGNUM, BN_free> n{BN_bin2bn(modulus.data(), modulus.size(), nullptr)}, e{BN_new()};
  require(key && n && e);
  RSA_set0_key(key.get(), n.release(), e.release(), nullptr);
  return key;
}

class Padding {
 public:
  explicit Padding(const Parameters& chosen)
      : mode_{chosen.integer(OSSL_SIGNATURE_PARAM_PAD_MODE)},
        salt_length_{chosen.integer(OSSL_SIGNATURE_PARAM_PSS_SALTLEN)},
        hash_{fetch_hash(chosen.text(OSSL_SIGNATURE_PARAM_DIGEST))},
        mask_hash_{fetch_hash(chosen.text(OSSL_SIGNATURE_PARAM_MGF1_DIGEST))} {}

  bool is_pss() const { return mode_ == RSA_PKCS1_PSS_PADDING; }

  // The default provider does the other paddings, and refuses a digest of the wrong length.
  bool takes(View digest) const {
    if (!hash_) return mode_ == RSA_PKCS1_PADDING && !digest.empty();
    if (std::ssize(digest) != EVP_MD_get_size(hash_.get())) return false;
    return is_pss() || (mode_ == RSA_PKCS1_PADDING && (is_bare() || has_plain_digest_info(hash())));
  }

  Bytes encode(const RsaKey& key, View digest) const {
    const PaddingScope scope;
    Bytes block(key.size());
    if (is_pss()) {
      require(RSA_padding_add_PKCS1_PSS_mgf1(with_modulus(key.modulus()).get(), block.data(),
                                             digest.data(), hash_.get(), mask_hash_.get(),
                                             salt_length_) == 1);
    } else {
      const Bytes info =
          is_bare() ? Bytes(digest.begin(), digest.end()) : digest_info(hash(), digest);
      require(RSA_padding_add_PKCS1_type_1(block.data(), block.size(), info.data(), info.size()) ==
              1);
    }
    return block;
  }

  bool matches(const RsaKey& key, View digest, const Bytes& block) const {
    if (!is_pss()) return block == encode(key, digest);
    const PaddingScope scope;
    return RSA_verify_PKCS1_PSS_mgf1(with_modulus(key.modulus()).get(), digest.data(), hash_.get(),
                                     mask_hash_.get(), block.data(), salt_length_) == 1;
  }

 private:
  int hash() const { return EVP_MD_get_type(hash_.get()); }
  // The caller has made the DigestInfo, or TLS 1.1 wants none.
  bool is_bare() const { return !hash_ || hash() == NID_md5_sha1; }

  int mode_, salt_length_;
  Hash hash_, mask_hash_;
};

class RsaSignature : public Signature {
 public:
  using Signature::Signature;

 private:
  Names known() const override {
    return {OSSL_SIGNATURE_PARAM_DIGEST,      OSSL_SIGNATURE_PARAM_PROPERTIES,
            OSSL_SIGNATURE_PARAM_PAD_MODE,    OSSL_SIGNATURE_PARAM_PSS_SALTLEN,
            OSSL_SIGNATURE_PARAM_MGF1_DIGEST, OSSL_SIGNATURE_PARAM_MGF1_PROPERTIES};
  }

  Parameters key_values() const override { return key_parameters<rsa>(key()); }

  std::optional<Bytes> signature_of(View digest) override {
    const RsaKey numbers{settings(), key()};
    const Padding padding{chosen()};
    if (!numbers.fits() || !padding.takes(digest)) return {};
    return numbers.apply_private("sign", padding.encode(numbers, digest));
  }

  bool accepts(View digest, View signature) override {
    const RsaKey numbers{settings(), key()};
    const Padding padding{chosen()};
    if (!numbers.fits() || !padding.takes(digest)) return false;
    // Like the default provider, PSS takes a signature that has lost its leading zeros.
    if (padding.is_pss() ? signature.size() > numbers.size() : signature.size() != numbers.size()) {
      throw Failure{Reason::bad_signature, "it is not as long as the modulus"};
    }
    const auto block = numbers.apply_public("verify", signature);
    if (block && !padding.matches(numbers, digest, *block)) throw Failure{Reason::bad_signature};
    return block.has_value();
  }
};

}  // namespace

Algorithm rsa_signature_algorithm() {
  return algorithm<RsaSignature, signature_kind, rsa>(RsaSignature::functions());
}

}  // namespace provider
