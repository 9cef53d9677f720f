// RSA's encryption with OAEP.

// libcrypto's padding functions are deprecated, and nothing has replaced them.
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/rsa.h>

#include "dispatch.h"
#include "rsa_key.h"

namespace provider {

namespace {

// From OpenSSL 3.2 on. It has no effect on OAEP.
constexpr char implicit_rejection[] = "implicit-rejection";

// A null hash is SHA-1, and a null mask_hash is the hash.
struct Oaep {
  explicit Oaep(const Parameters& chosen)
      : hash{fetch_hash(chosen.text(OSSL_ASYM_CIPHER_PARAM_OAEP_DIGEST))},
        mask_hash{fetch_hash(chosen.text(OSSL_ASYM_CIPHER_PARAM_MGF1_DIGEST))},
        label{chosen.lent(OSSL_ASYM_CIPHER_PARAM_OAEP_LABEL)} {}

  Hash hash, mask_hash;
  View label;
};

class RsaCipher : public Operation {
 public:
  using Operation::Operation;

  Outcome encrypt(unsigned char* out, size_t* length, size_t room, const unsigned char* message,
                  size_t message_length) {
    const RsaKey numbers{settings(), key()};
    if (out == nullptr || !takes(numbers, message_length)) return {};
    require_room(room, numbers.size());

    const Oaep oaep{chosen()};
    const PaddingScope scope;
    Bytes block(numbers.size());
    require(RSA_padding_add_PKCS1_OAEP_mgf1(block.data(), block.size(), message, message_length,
                                            oaep.label.data(), oaep.label.size(), oaep.hash.get(),
                                            oaep.mask_hash.get()) == 1);
    const auto ciphertext = numbers.apply_public("encrypt", block);
    return ciphertext ? deliver(*ciphertext, out, length) : Outcome{};
  }

  Outcome decrypt(unsigned char* out, size_t* length, size_t room, const unsigned char* ciphertext,
                  size_t ciphertext_length) {
    const RsaKey numbers{settings(), key()};
    if (out == nullptr || !takes(numbers, ciphertext_length)) return {};
    require_room(room, numbers.size());

    const Oaep oaep{chosen()};
    const auto block = numbers.apply_private("decrypt", {ciphertext, ciphertext_length});
    if (!block) return {};
    // The check takes the same time for any block, and nothing here branches on its verdict.
    const PaddingScope scope;
    const int size = block->size();
    const int found =
        RSA_padding_check_PKCS1_OAEP_mgf1(out, size, block->data(), size, size, oaep.label.data(),
                                          oaep.label.size(), oaep.hash.get(), oaep.mask_hash.get());
    const size_t failed = static_cast<unsigned>(found) >> 31;
    *length = (*length & -failed) | (static_cast<size_t>(found) & (failed - 1));
    return 1 - failed;
  }

 private:
  Names known() const override {
    return {OSSL_ASYM_CIPHER_PARAM_PAD_MODE,
            OSSL_ASYM_CIPHER_PARAM_OAEP_DIGEST,
            OSSL_ASYM_CIPHER_PARAM_OAEP_DIGEST_PROPS,
            OSSL_ASYM_CIPHER_PARAM_MGF1_DIGEST,
            OSSL_ASYM_CIPHER_PARAM_MGF1_DIGEST_PROPS,
            OSSL_ASYM_CIPHER_PARAM_OAEP_LABEL,
            implicit_rejection};
  }

  // The default provider does the other paddings, and refuses an input that is too long.
  bool takes(const RsaKey& numbers, size_t input_length) const {
    return numbers.fits() && input_length <= numbers.size() &&
           chosen().integer(OSSL_ASYM_CIPHER_PARAM_PAD_MODE) == RSA_PKCS1_OAEP_PADDING;
  }
};

constexpr Kind cipher_kind = {
    OSSL_OP_ASYM_CIPHER,
    OSSL_FUNC_ASYM_CIPHER_NEWCTX,
    OSSL_FUNC_ASYM_CIPHER_FREECTX,
    OSSL_FUNC_ASYM_CIPHER_DUPCTX,
    OSSL_FUNC_ASYM_CIPHER_GET_CTX_PARAMS,
    OSSL_FUNC_ASYM_CIPHER_GETTABLE_CTX_PARAMS,
    OSSL_FUNC_ASYM_CIPHER_SET_CTX_PARAMS,
    OSSL_FUNC_ASYM_CIPHER_SETTABLE_CTX_PARAMS,
};

}  // namespace

Algorithm rsa_cipher_algorithm() {
  return algorithm<RsaCipher, cipher_kind, rsa>({
      noted<&RsaCipher::begin>(PK_SLOT(ASYM_CIPHER_ENCRYPT_INIT, asym_cipher_encrypt_init)),
      tried<&RsaCipher::encrypt>(PK_SLOT(ASYM_CIPHER_ENCRYPT, asym_cipher_encrypt)),
      noted<&RsaCipher::begin>(PK_SLOT(ASYM_CIPHER_DECRYPT_INIT, asym_cipher_decrypt_init)),
      tried<&RsaCipher::decrypt>(PK_SLOT(ASYM_CIPHER_DECRYPT, asym_cipher_decrypt)),
  });
}

}  // namespace provider
