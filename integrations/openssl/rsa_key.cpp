#include "rsa_key.h"

#include <openssl/rsa.h>

#include <algorithm>

#include "device.h"
#include "pkcore_registers.h"

namespace provider {

namespace {

// For numbers whose length is no secret. The engine's time grows with it.
Bytes trimmed(Bytes value) {
  value.erase(value.begin(),
              std::find_if(value.begin(), value.end(), [](uint8_t byte) { return byte != 0; }));
  return value;
}

size_t longest_modulus(const pk_device* device) {
  constexpr uint32_t mask = (1U << (PK_CAPABILITIES_DECOMPRESS - PK_CAPABILITIES_MAX_BYTES)) - 1;
  return device->capabilities >> PK_CAPABILITIES_MAX_BYTES & mask;
}

}  // namespace

RsaKey::RsaKey(const Settings& settings, void* key)
    : settings_{settings},
      values_{key_parameters<rsa>(key)},
      n_{trimmed(values_.number(OSSL_PKEY_PARAM_RSA_N, PK_MAX_BYTES))},
      e_{trimmed(values_.number(OSSL_PKEY_PARAM_RSA_E, PK_MAX_BYTES))} {
  // The default provider refuses such an exponent.
  if (e_.size() > n_.size() ||
      (e_.size() == n_.size() && !std::ranges::lexicographical_compare(e_, n_)))
    e_.clear();
}

template <class Call>
std::optional<Bytes> RsaKey::apply(const char* operation, Call call) const {
  Bytes output(size());
  const bool done = on_device(settings_, operation, rsa, [&](pk_device* device) {
    return size() > longest_modulus(device) ? PK_UNSUPPORTED : call(device, output.data());
  });
  return done ? std::optional{std::move(output)} : std::nullopt;
}

std::optional<Bytes> RsaKey::apply_public(const char* operation, View input) const {
  // The default provider refuses these, which bounds the work that a peer's key can ask for.
  if (8 * size() > OPENSSL_RSA_SMALL_MODULUS_BITS && 8 * e_.size() > OPENSSL_RSA_MAX_PUBEXP_BITS) {
    return {};
  }
  return apply(operation, [&](pk_device* device, uint8_t* output) {
    return pk_rsa_public(device, number(n_), number(e_), number(input), output);
  });
}

std::optional<Bytes> RsaKey::apply_private(const char* operation, View input) const {
  const Bytes p = trimmed(values_.number(OSSL_PKEY_PARAM_RSA_FACTOR1, size()));
  const Bytes q = trimmed(values_.number(OSSL_PKEY_PARAM_RSA_FACTOR2, size()));
  const bool two_primes =
      !p.empty() && !q.empty() && values_.number(OSSL_PKEY_PARAM_RSA_FACTOR3, size()).empty();
  if (two_primes) {
    const size_t length = std::max(p.size(), q.size());
    const Bytes dp = values_.number(OSSL_PKEY_PARAM_RSA_EXPONENT1, length);
    const Bytes dq = values_.number(OSSL_PKEY_PARAM_RSA_EXPONENT2, length);
    const Bytes q_inverse = values_.number(OSSL_PKEY_PARAM_RSA_COEFFICIENT1, length);
    if (!dp.empty() && !dq.empty() && !q_inverse.empty()) {
      const pk_rsa_key key = {number(n_), number(e_), number(p),        number(q),
                              number(dp), number(dq), number(q_inverse)};
      return apply(operation, [&](pk_device* device, uint8_t* output) {
        return pk_rsa_private(device, &key, number(input), output);
      });
    }
  }
  const Bytes d = values_.number(OSSL_PKEY_PARAM_RSA_D, size());
  if (d.empty()) return {};
  return apply(operation, [&](pk_device* device, uint8_t* output) {
    return pk_power(device, number(n_), number(input), number(d), output);
  });
}

}  // namespace provider
