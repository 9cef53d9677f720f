#include "generation.h"

#include <openssl/ec.h>

#include "device.h"

namespace provider {

namespace {

using List = Owned<OSSL_PARAM, OSSL_PARAM_free>;

// These choose the curve or its encoding. Others, such as a seed for the key, need the software.
Names curve_parameters() {
  return {OSSL_PKEY_PARAM_GROUP_NAME,
          OSSL_PKEY_PARAM_PROPERTIES,
          OSSL_PKEY_PARAM_USE_COFACTOR_ECDH,
          OSSL_PKEY_PARAM_EC_ENCODING,
          OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
          OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE,
          OSSL_PKEY_PARAM_EC_FIELD_TYPE,
          OSSL_PKEY_PARAM_EC_P,
          OSSL_PKEY_PARAM_EC_A,
          OSSL_PKEY_PARAM_EC_B,
          OSSL_PKEY_PARAM_EC_GENERATOR,
          OSSL_PKEY_PARAM_EC_ORDER,
          OSSL_PKEY_PARAM_EC_COFACTOR,
          OSSL_PKEY_PARAM_EC_SEED};
}

OSSL_PARAM octets(const char* name, Bytes& value) {
  return OSSL_PARAM_construct_octet_string(name, value.data(), value.size());
}

}  // namespace

Generation::Generation(const Settings& settings, const char* type, const Software& manager,
                       int selection)
    : settings_{settings},
      type_{type},
      manager_{manager},
      needs_software_{(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0 || type == rsa ||
                      type == rsa_pss},
      whole_{context_for(selection)},
      curve_{type == ec ? context_for(OSSL_KEYMGMT_SELECT_ALL_PARAMETERS)
                        : Held{nullptr, nullptr}} {}

Generation::Held Generation::context_for(int selection) const {
  const auto make = manager_[PK_SLOT(KEYMGMT_GEN_INIT, keymgmt_gen_init)];
  Held context{make(Software::context(), selection, nullptr),
               manager_[PK_SLOT(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup)]};
  require(context != nullptr);
  return context;
}

Generation::Held Generation::owned_key(void* key) const {
  require(key != nullptr);
  return {key, manager_[PK_SLOT(KEYMGMT_FREE, keymgmt_free)]};
}

bool Generation::set(const OSSL_PARAM* parameters) {
  const auto settable = manager_[PK_SLOT(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params)];
  if (has_unknown(parameters, settable(inner(), Software::context()), curve_parameters())) {
    needs_software_ = true;
  }
  const auto set = manager_[PK_SLOT(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params)];
  return set(inner(), parameters) == 1 && (!curve_ || set(curve_.get(), parameters) == 1);
}

bool Generation::set_template(void* key) {
  const auto set = manager_[PK_SLOT(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template)];
  return set(inner(), key) == 1 && (!curve_ || set(curve_.get(), key) == 1);
}

void* Generation::generate(OSSL_CALLBACK* progress, void* argument) {
  if (!needs_software_) {
    if (Held key = type_ == ec ? ec_key() : key_25519()) return key.release();
  }
  return manager_[PK_SLOT(KEYMGMT_GEN, keymgmt_gen)](inner(), progress, argument);
}

Generation::Held Generation::ec_key() const {
  Held key = owned_key(manager_[PK_SLOT(KEYMGMT_GEN, keymgmt_gen)](curve_.get(), nullptr, nullptr));
  const pk_curve* curve = curve_of(key_parameters<ec>(key.get()));
  if (curve == nullptr) return {nullptr, nullptr};

  const size_t width = pk_field_bytes(curve);
  Bytes d(pk_order_bytes(curve)), point(1 + 2 * width, POINT_CONVERSION_UNCOMPRESSED);
  const bool done = on_device(settings_, "keygen", ec, [&](pk_device* device) {
    return pk_generate_key(device, curve, d.data(), &point[1], &point[1 + width]);
  });
  if (!done) return {nullptr, nullptr};

  // An import wants the curve again, with its choices of encoding.
  List chosen;
  const auto keep = [](const OSSL_PARAM* parameters, void* list) -> int {
    static_cast<List*>(list)->reset(OSSL_PARAM_dup(parameters));
    return 1;
  };
  manager_[PK_SLOT(KEYMGMT_EXPORT, keymgmt_export)](key.get(), OSSL_KEYMGMT_SELECT_ALL_PARAMETERS,
                                                    keep, &chosen);
  require(chosen != nullptr);
  swap_native_and_big_endian(d);
  const OSSL_PARAM pair[] = {OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, d.data(), d.size()),
                             octets(OSSL_PKEY_PARAM_PUB_KEY, point), OSSL_PARAM_construct_end()};
  fill(key, List{OSSL_PARAM_merge(pair, chosen.get())}.get());
  return key;
}

Generation::Held Generation::key_25519() const {
  Bytes secret(PK_25519_BYTES), point(PK_25519_BYTES);
  const auto make = type_ == x25519 ? pk_x25519_generate_key : pk_ed25519_generate_key;
  const bool done = on_device(settings_, "keygen", type_, [&](pk_device* device) {
    return make(device, secret.data(), point.data());
  });
  if (!done) return {nullptr, nullptr};
  // The default provider's keys are clamped, so a reader of key files may count on it.
  if (type_ == x25519) {
    secret.front() &= 0xf8;
    secret.back() = (secret.back() & 0x7f) | 0x40;
  }

  const OSSL_PARAM pair[] = {octets(OSSL_PKEY_PARAM_PRIV_KEY, secret),
                             octets(OSSL_PKEY_PARAM_PUB_KEY, point), OSSL_PARAM_construct_end()};
  Held key = owned_key(manager_[PK_SLOT(KEYMGMT_NEW, keymgmt_new)](Software::context()));
  fill(key, pair);
  return key;
}

void Generation::fill(const Held& key, const OSSL_PARAM* values) const {
  const auto import = manager_[PK_SLOT(KEYMGMT_IMPORT, keymgmt_import)];
  require(values != nullptr && import(key.get(), OSSL_KEYMGMT_SELECT_ALL, values) == 1);
}

}  // namespace provider
