// ECDH and X25519.
#include <openssl/kdf.h>

#include "device.h"
#include "dispatch.h"

namespace provider {

namespace {

constexpr char ecdh[] = "ECDH";

class Exchange : public Operation {
 public:
  using Operation::Operation;

  // The inner context has checked that it fits the key, and holds a reference to it.
  void set_peer(void* peer) { peer_ = peer; }

 protected:
  void* peer() const { return peer_; }

 private:
  void* peer_ = nullptr;
};

class Ecdh : public Exchange {
 public:
  using Exchange::Exchange;

  Outcome derive(unsigned char* out, size_t* length, size_t room) {
    const std::string kdf = chosen().text(OSSL_EXCHANGE_PARAM_KDF_TYPE);
    if (out == nullptr || (!kdf.empty() && kdf != OSSL_KDF_NAME_X963KDF)) return {};
    const size_t stretched_length = chosen().integer(OSSL_EXCHANGE_PARAM_KDF_OUTLEN);
    if (!kdf.empty()) require_room(room, stretched_length);

    auto secret = shared_secret();
    if (!secret) return {};
    if (!kdf.empty()) return deliver(stretch(*secret, stretched_length), out, length);
    // Like the default provider, it cuts a plain secret to the buffer.
    return deliver(View{*secret}.first(std::min(room, secret->size())), out, length);
  }

 private:
  Names known() const override {
    return {OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE,
            OSSL_EXCHANGE_PARAM_KDF_TYPE,
            OSSL_EXCHANGE_PARAM_KDF_DIGEST,
            OSSL_EXCHANGE_PARAM_KDF_DIGEST_PROPS,
            OSSL_EXCHANGE_PARAM_KDF_OUTLEN,
            OSSL_EXCHANGE_PARAM_KDF_UKM};
  }

  std::optional<Bytes> shared_secret() const {
    const Parameters own = key_parameters<ec>(key()), other = key_parameters<ec>(peer());
    const pk_curve* curve = curve_of(own);
    if (curve == nullptr) return {};
    const Bytes d = own.number(OSSL_PKEY_PARAM_PRIV_KEY, pk_order_bytes(curve));
    const PublicPoint q{other, curve};
    if (d.empty() || !q.exists()) return {};

    const bool cofactor = chosen().integer(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE) == 1;
    Bytes secret(pk_field_bytes(curve));
    const bool done = on_device(settings(), "derive", ec, [&](pk_device* device) {
      return (cofactor ? pk_ecdh_cofactor : pk_ecdh)(device, curve, number(d), q.point(),
                                                     secret.data());
    });
    return done ? std::optional{std::move(secret)} : std::nullopt;
  }

  // By X9.63's function, as CMS does.
  Bytes stretch(Bytes& secret, size_t length) const {
    std::string hash = chosen().text(OSSL_EXCHANGE_PARAM_KDF_DIGEST);
    const View info = chosen().lent(OSSL_EXCHANGE_PARAM_KDF_UKM);
    const OSSL_PARAM inputs[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, hash.data(), 0),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, secret.data(), secret.size()),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_INFO, const_cast<uint8_t*>(info.data()),
                                          info.size()),
        OSSL_PARAM_construct_end()};
    const Owned<EVP_KDF, EVP_KDF_free> kdf{
        EVP_KDF_fetch(Software::library(), OSSL_KDF_NAME_X963KDF, nullptr)};
    const Owned<EVP_KDF_CTX, EVP_KDF_CTX_free> context{EVP_KDF_CTX_new(kdf.get())};
    Bytes result(length);
    require(context && EVP_KDF_derive(context.get(), result.data(), length, inputs) == 1);
    return result;
  }
};

class X25519 : public Exchange {
 public:
  using Exchange::Exchange;

  Outcome derive(unsigned char* out, size_t* length, size_t room) {
    const Bytes k = key_parameters<x25519>(key()).octets(OSSL_PKEY_PARAM_PRIV_KEY, PK_25519_BYTES);
    const Bytes u = key_parameters<x25519>(peer()).octets(OSSL_PKEY_PARAM_PUB_KEY, PK_25519_BYTES);
    if (out == nullptr || k.empty() || u.empty()) return {};
    require_room(room, PK_25519_BYTES);

    Bytes secret(PK_25519_BYTES);
    const bool done = on_device(settings(), "derive", x25519, [&](pk_device* device) {
      return pk_x25519_exchange(device, number(k), number(u), secret.data());
    });
    return done ? deliver(secret, out, length) : Outcome{};
  }

 private:
  Names known() const override { return {}; }
};

constexpr Kind exchange_kind = {
    OSSL_OP_KEYEXCH,
    OSSL_FUNC_KEYEXCH_NEWCTX,
    OSSL_FUNC_KEYEXCH_FREECTX,
    OSSL_FUNC_KEYEXCH_DUPCTX,
    OSSL_FUNC_KEYEXCH_GET_CTX_PARAMS,
    OSSL_FUNC_KEYEXCH_GETTABLE_CTX_PARAMS,
    OSSL_FUNC_KEYEXCH_SET_CTX_PARAMS,
    OSSL_FUNC_KEYEXCH_SETTABLE_CTX_PARAMS,
};

template <class Class, const char* name>
Algorithm exchange() {
  return algorithm<Class, exchange_kind, name>({
      noted<&Class::begin>(PK_SLOT(KEYEXCH_INIT, keyexch_init)),
      noted<&Class::set_peer>(PK_SLOT(KEYEXCH_SET_PEER, keyexch_set_peer)),
      tried<&Class::derive>(PK_SLOT(KEYEXCH_DERIVE, keyexch_derive)),
  });
}

}  // namespace

std::vector<Algorithm> key_exchanges() {
  return {exchange<Ecdh, ecdh>(), exchange<X25519, x25519>()};
}

}  // namespace provider
