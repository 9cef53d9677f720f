#include "signature.h"

namespace provider {

Signature::Signature(const Signature& other)
    : Operation{other}, hashing_{other.hashing_ ? other.copy_of_hashing() : nullptr} {}

Signature::Hashing Signature::copy_of_hashing() const {
  Hashing copy{EVP_MD_CTX_new()};
  require(copy && EVP_MD_CTX_copy_ex(copy.get(), hashing_.get()) == 1);
  return copy;
}

// The inner context knows the hash also where the caller names none.
void Signature::begin_message(const char*, void* key, const OSSL_PARAM* parameters) {
  begin(key, parameters);
  const Hash hash = fetch_hash(chosen().text(OSSL_SIGNATURE_PARAM_DIGEST));
  hashing_.reset(hash ? EVP_MD_CTX_new() : nullptr);
  if (hash) require(hashing_ && EVP_DigestInit_ex(hashing_.get(), hash.get(), nullptr) == 1);
}

void Signature::update(const unsigned char* piece, size_t length) {
  if (hashing_) require(EVP_DigestUpdate(hashing_.get(), piece, length) == 1);
}

Bytes Signature::digest() const {
  Bytes digest(EVP_MAX_MD_SIZE);
  unsigned length = 0;
  require(EVP_DigestFinal_ex(copy_of_hashing().get(), digest.data(), &length) == 1);
  digest.resize(length);
  return digest;
}

Outcome Signature::sign(unsigned char* out, size_t* length, size_t room, const unsigned char* input,
                        size_t input_length) {
  if (out == nullptr) return {};
  require_room(room, key_values().integer(OSSL_PKEY_PARAM_MAX_SIZE));
  const auto signature = signature_of({input, input_length});
  return signature ? deliver(*signature, out, length) : Outcome{};
}

Outcome Signature::verify(const unsigned char* signature, size_t length, const unsigned char* input,
                          size_t input_length) {
  return accepts({input, input_length}, {signature, length}) ? 1 : Outcome{};
}

Outcome Signature::sign_final(unsigned char* out, size_t* length, size_t room) {
  if (!hashing_) return {};
  const Bytes input = digest();
  return sign(out, length, room, input.data(), input.size());
}

Outcome Signature::verify_final(const unsigned char* signature, size_t length) {
  if (!hashing_) return {};
  const Bytes input = digest();
  return verify(signature, length, input.data(), input.size());
}

Table Signature::functions() {
  return {
      noted<&Signature::begin>(PK_SIGNATURE_SLOT(SIGN_INIT, sign_init)),
      tried<&Signature::sign>(PK_SIGNATURE_SLOT(SIGN, sign)),
      noted<&Signature::begin>(PK_SIGNATURE_SLOT(VERIFY_INIT, verify_init)),
      tried<&Signature::verify>(PK_SIGNATURE_SLOT(VERIFY, verify)),
      passed(PK_SIGNATURE_SLOT(VERIFY_RECOVER_INIT, verify_recover_init)),
      passed(PK_SIGNATURE_SLOT(VERIFY_RECOVER, verify_recover)),

      noted<&Signature::begin_message>(PK_SIGNATURE_SLOT(DIGEST_SIGN_INIT, digest_sign_init)),
      noted<&Signature::update>(PK_SIGNATURE_SLOT(DIGEST_SIGN_UPDATE, digest_sign_update)),
      tried<&Signature::sign_final>(PK_SIGNATURE_SLOT(DIGEST_SIGN_FINAL, digest_sign_final)),
      noted<&Signature::begin_message>(PK_SIGNATURE_SLOT(DIGEST_VERIFY_INIT, digest_verify_init)),
      noted<&Signature::update>(PK_SIGNATURE_SLOT(DIGEST_VERIFY_UPDATE, digest_verify_update)),
      tried<&Signature::verify_final>(PK_SIGNATURE_SLOT(DIGEST_VERIFY_FINAL, digest_verify_final)),
  };
}

}  // namespace provider
