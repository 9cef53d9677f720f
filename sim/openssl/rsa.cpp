#include "sim/openssl/rsa.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/rsa.h>

#include <array>
#include <vector>

namespace sim::openssl {

namespace {

using golden::RsaKey;

struct Part {
  const char* name;
  golden::Int RsaKey::*member;
};

constexpr std::array parts{Part{OSSL_PKEY_PARAM_RSA_N, &RsaKey::n},
                           Part{OSSL_PKEY_PARAM_RSA_E, &RsaKey::e},
                           Part{OSSL_PKEY_PARAM_RSA_D, &RsaKey::d},
                           Part{OSSL_PKEY_PARAM_RSA_FACTOR1, &RsaKey::p},
                           Part{OSSL_PKEY_PARAM_RSA_FACTOR2, &RsaKey::q},
                           Part{OSSL_PKEY_PARAM_RSA_EXPONENT1, &RsaKey::dp},
                           Part{OSSL_PKEY_PARAM_RSA_EXPONENT2, &RsaKey::dq},
                           Part{OSSL_PKEY_PARAM_RSA_COEFFICIENT1, &RsaKey::q_inverse}};

EVP_PKEY* import(const RsaKey& key) {
  const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  std::vector<Owned<BIGNUM>> numbers;  // the builder only points to them
  for (const Part& part : parts) {
    numbers.push_back(to_bignum(key.*part.member));
    require(OSSL_PARAM_BLD_push_BN(builder.get(), part.name, numbers.back().get()));
  }
  const auto parameters = own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* imported = nullptr;
  require(EVP_PKEY_fromdata_init(context.get()) > 0 &&
          EVP_PKEY_fromdata(context.get(), &imported, EVP_PKEY_KEYPAIR, parameters.get()) > 0);
  return imported;
}

}  // namespace

Rsa::Rsa(int bits) : key_{own(EVP_RSA_gen(bits), EVP_PKEY_free)} {}

Rsa::Rsa(const RsaKey& key) : key_{own(import(key), EVP_PKEY_free)} {}

RsaKey Rsa::key() const {
  RsaKey key;
  for (const Part& part : parts) key.*part.member = key_parameter(key_.get(), part.name);
  return key;
}

golden::Int Rsa::sign(const std::string& hash, const std::string& message) const {
  const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::vector<unsigned char> signature(EVP_PKEY_get_size(key_.get()));
  size_t size = signature.size();
  require(EVP_DigestSignInit_ex(context.get(), nullptr, hash.c_str(), nullptr, nullptr, key_.get(),
                                nullptr) > 0 &&
          EVP_DigestSign(context.get(), signature.data(), &size,
                         reinterpret_cast<const unsigned char*>(message.data()),
                         message.size()) > 0);
  return to_int(own(BN_bin2bn(signature.data(), size, nullptr), BN_free).get());
}

}  // namespace sim::openssl
