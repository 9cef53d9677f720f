// What the signature schemes share: the calls of libcrypto, and hashing a message in pieces.
#pragma once

#include "dispatch.h"

namespace provider {

class Signature : public Operation {
 public:
  using Operation::Operation;
  Signature(const Signature& other);

  // Of a scheme that signs a digest.
  static Table functions();

  Outcome sign(unsigned char* out, size_t* length, size_t room, const unsigned char* input,
               size_t input_length);
  Outcome verify(const unsigned char* signature, size_t length, const unsigned char* input,
                 size_t input_length);

 protected:
  virtual Parameters key_values() const = 0;
  // The input is a digest, or Ed25519's message. Nothing leaves it to the default provider.
  virtual std::optional<Bytes> signature_of(View input) = 0;
  // Likewise false. Throws Failure unless the signature is valid.
  virtual bool accepts(View input, View signature) = 0;

 private:
  void begin_message(const char* hash, void* key, const OSSL_PARAM* parameters);
  void update(const unsigned char* piece, size_t length);
  Outcome sign_final(unsigned char* out, size_t* length, size_t room);
  Outcome verify_final(const unsigned char* signature, size_t length);

  using Hashing = Owned<EVP_MD_CTX, EVP_MD_CTX_free>;
  Hashing copy_of_hashing() const;
  Bytes digest() const;

  // The inner context hashes too, since it cannot be handed a digest once it has begun a message.
  Hashing hashing_;
};

// By one of libcrypto's i2d functions.
template <auto encode>
Bytes der(const auto* object) {
  const int length = encode(object, nullptr);
  require(length > 0);
  Bytes bytes(length);
  uint8_t* next = bytes.data();
  encode(object, &next);
  return bytes;
}

#define PK_SIGNATURE_SLOT(NUMBER, name) PK_SLOT(SIGNATURE_##NUMBER, signature_##name)

inline constexpr Kind signature_kind = {
    OSSL_OP_SIGNATURE,
    OSSL_FUNC_SIGNATURE_NEWCTX,
    OSSL_FUNC_SIGNATURE_FREECTX,
    OSSL_FUNC_SIGNATURE_DUPCTX,
    OSSL_FUNC_SIGNATURE_GET_CTX_PARAMS,
    OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS,
    OSSL_FUNC_SIGNATURE_SET_CTX_PARAMS,
    OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS,
};

}  // namespace provider
