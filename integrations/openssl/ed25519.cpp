// Ed25519, and from OpenSSL 3.2 on Ed25519ctx and Ed25519ph. The device hashes the message.
#include <strings.h>

#include "device.h"
#include "signature.h"

namespace provider {

namespace {

constexpr char instance[] = "instance", context_string[] = "context-string";

class Ed25519 : public Signature {
 public:
  using Signature::Signature;

  void begin_message(void* key, const OSSL_PARAM* parameters) { start(key, parameters, false); }
  void begin_named_message(const char*, void* key, const OSSL_PARAM* parameters) {
    begin_message(key, parameters);
  }
  // EVP_PKEY_sign_init and EVP_PKEY_verify_init, whose input is the digest of Ed25519ph.
  void begin_digest(void* key, const OSSL_PARAM* parameters) { start(key, parameters, true); }

  // The inner context has accepted these, but does not tell them. An older one ignores them.
  void set(const OSSL_PARAM* parameters) override {
    Signature::set(parameters);
    if (const OSSL_PARAM* given = heeded(parameters, instance)) {
      char name[64] = {}, *buffer = name;
      require(OSSL_PARAM_get_utf8_string(given, &buffer, sizeof name) == 1);
      variant_ = strcasecmp(name, "Ed25519ph") == 0    ? PK_ED25519_PH
                 : strcasecmp(name, "Ed25519ctx") == 0 ? PK_ED25519_CTX
                                                       : PK_ED25519;
    }
    if (const OSSL_PARAM* given = heeded(parameters, context_string)) {
      const auto* bytes = static_cast<const uint8_t*>(given->data);
      context_.assign(bytes, bytes + given->data_size);
    }
  }

 private:
  Names known() const override { return {instance, context_string}; }
  Parameters key_values() const override { return key_parameters<ed25519>(key()); }

  const OSSL_PARAM* heeded(const OSSL_PARAM* parameters, const char* name) const {
    if (OSSL_PARAM_locate_const(settable(), name) == nullptr) return nullptr;
    return OSSL_PARAM_locate_const(parameters, name);
  }

  // Without a key, the default provider keeps the instance and the context too.
  void start(void* key, const OSSL_PARAM* parameters, bool takes_digest) {
    if (key != nullptr) {
      variant_ = PK_ED25519;
      context_.clear();
      takes_digest_ = takes_digest;
    }
    begin(key, parameters);
  }

  // Nothing where RFC 8032 has no such scheme: the default provider then answers.
  std::optional<pk_ed25519_mode> mode_for(View input) const {
    if (variant_ != PK_ED25519_PH) {
      if (takes_digest_ || context_.empty() != (variant_ == PK_ED25519)) return {};
    } else if (takes_digest_ && input.size() != pk_digest_bytes(PK_SHA512)) {
      return {};
    }
    return pk_ed25519_mode{takes_digest_ ? PK_ED25519_PREHASHED : variant_, number(context_)};
  }

  std::optional<Bytes> signature_of(View input) override {
    const auto mode = mode_for(input);
    const Bytes seed = key_values().octets(OSSL_PKEY_PARAM_PRIV_KEY, PK_25519_BYTES);
    if (!mode || seed.empty()) return {};
    Bytes signature(PK_ED25519_SIGNATURE_BYTES);
    const bool done = on_device(settings(), "sign", ed25519, [&](pk_device* device) {
      return pk_ed25519_sign(device, &*mode, number(seed), number(input), signature.data());
    });
    return done ? std::optional{signature} : std::nullopt;
  }

  bool accepts(View input, View signature) override {
    const auto mode = mode_for(input);
    const Bytes point = key_values().octets(OSSL_PKEY_PARAM_PUB_KEY, PK_25519_BYTES);
    if (!mode || point.empty()) return false;
    return on_device(settings(), "verify", ed25519, [&](pk_device* device) {
      return pk_ed25519_verify(device, &*mode, number(point), number(input), number(signature));
    });
  }

  pk_ed25519_variant variant_ = PK_ED25519;
  Bytes context_;
  bool takes_digest_ = false;
};

}  // namespace

Algorithm ed25519_algorithm() {
  return algorithm<Ed25519, signature_kind, ed25519>({
      noted<&Ed25519::begin_named_message>(PK_SIGNATURE_SLOT(DIGEST_SIGN_INIT, digest_sign_init)),
      tried<&Ed25519::sign>(PK_SIGNATURE_SLOT(DIGEST_SIGN, digest_sign)),
      noted<&Ed25519::begin_named_message>(
          PK_SIGNATURE_SLOT(DIGEST_VERIFY_INIT, digest_verify_init)),
      tried<&Ed25519::verify>(PK_SIGNATURE_SLOT(DIGEST_VERIFY, digest_verify)),
      noted<&Ed25519::begin_digest>(PK_SIGNATURE_SLOT(SIGN_INIT, sign_init)),
      tried<&Ed25519::sign>(PK_SIGNATURE_SLOT(SIGN, sign)),
      noted<&Ed25519::begin_digest>(PK_SIGNATURE_SLOT(VERIFY_INIT, verify_init)),
      tried<&Ed25519::verify>(PK_SIGNATURE_SLOT(VERIFY, verify)),
#ifdef OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT
      noted<&Ed25519::begin_message>(PK_SIGNATURE_SLOT(SIGN_MESSAGE_INIT, sign_message_init)),
      noted<&Ed25519::begin_message>(PK_SIGNATURE_SLOT(VERIFY_MESSAGE_INIT, verify_message_init)),
      software<OSSL_OP_SIGNATURE, ed25519>().entry(OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES),
#endif
  });
}

}  // namespace provider
