/* Mbed TLS 3.6. Its dispatch to drivers is inlined, so this replaces the built-in algorithms, and
 * no opaque key gets through. It has no built-in EdDSA, which is caught at the interface. */
#include "pkcore_wrap.h"

#if PK_WRAP_MBEDTLS >= 3

PK_WRAP_IMPORT(mbedtls_psa_ecp_import_key)
PK_WRAP_GENERATE(mbedtls_psa_ecp_generate_key)
PK_WRAP_SIGN(mbedtls_psa_ecdsa_sign_hash, PK_PSA_DISPATCH, sign_hash)
PK_WRAP_SIGN(mbedtls_psa_rsa_sign_hash, PK_PSA_DISPATCH, sign_hash)
PK_WRAP_SIGN(mbedtls_psa_key_agreement_ecdh, PK_PSA_DISPATCH, key_agreement)
PK_WRAP_VERIFY(mbedtls_psa_ecdsa_verify_hash, PK_PSA_DISPATCH, verify_hash)
PK_WRAP_VERIFY(mbedtls_psa_rsa_verify_hash, PK_PSA_DISPATCH, verify_hash)

/* ---- EdDSA ---- */

PK_WRAPS(psa_sign_hash, psa_sign_hash);
PK_WRAPS(psa_sign_message, psa_sign_message);
PK_WRAPS(psa_verify_hash, psa_verify_hash);
PK_WRAPS(psa_verify_message, psa_verify_message);

static psa_status_t use_key(const pk_wrap_key* key, psa_key_usage_t usage, pk_psa_request job) {
  const psa_key_attributes_t* attributes = &key->attributes;
  const int is_message = job.alg == PSA_ALG_PURE_EDDSA;
  uint8_t hash[PK_MAX_DIGEST_BYTES];
  if (!pk_wrap_permits(key, usage, job.alg)) return PSA_ERROR_NOT_PERMITTED;
  if (job.is_message && !is_message) {
    size_t length;
    const psa_status_t status = psa_hash_compute(PSA_ALG_SHA_512, job.input.bytes, job.input.length,
                                                 hash, sizeof hash, &length);
    if (status != PSA_SUCCESS) return status;
    job.input = pk_bytes(hash, length);
  }
  if (job.output_length != NULL) {
    return (is_message ? pkcore_transparent_sign_message : pkcore_transparent_sign_hash)(
        attributes, key->buffer, key->length, job.alg, job.input.bytes, job.input.length,
        job.output, job.output_size, job.output_length);
  }
  return (is_message ? pkcore_transparent_verify_message : pkcore_transparent_verify_hash)(
      attributes, key->buffer, key->length, job.alg, job.input.bytes, job.input.length,
      job.signature.bytes, job.signature.length);
}

/* Returns whether it is EdDSA with a key of its own, and then sets the status. */
static int try_eddsa(mbedtls_svc_key_id_t id, psa_key_usage_t usage, pk_psa_request job,
                     psa_status_t* status) {
  pk_wrap_key key;
  job.is_message = (usage & (PSA_KEY_USAGE_SIGN_MESSAGE | PSA_KEY_USAGE_VERIFY_MESSAGE)) != 0;
  if (job.alg != PSA_ALG_ED25519PH && (job.alg != PSA_ALG_PURE_EDDSA || !job.is_message)) return 0;
  const int taken = pk_wrap_borrow(id, &key) &&
                    pk_psa_is_at(&key.attributes, PSA_KEY_LOCATION_LOCAL_STORAGE) &&
                    PSA_KEY_TYPE_ECC_GET_FAMILY(psa_get_key_type(&key.attributes)) ==
                        PSA_ECC_FAMILY_TWISTED_EDWARDS;
  if (taken && job.output_length != NULL) *job.output_length = 0;
  if (taken) *status = use_key(&key, usage, job);
  pk_psa_wipe(&key, sizeof key);
  return taken;
}

#define WRAP_EDDSA_SIGN(name, usage)                                                             \
  psa_status_t __wrap_##name(mbedtls_svc_key_id_t id, psa_algorithm_t alg, const uint8_t* input, \
                             size_t input_length, uint8_t* signature, size_t size,               \
                             size_t* length) {                                                   \
    const pk_psa_request job = {.alg = alg,                                                      \
                                .input = pk_bytes(input, input_length),                          \
                                .output = signature,                                             \
                                .output_size = size,                                             \
                                .output_length = length};                                        \
    psa_status_t status;                                                                         \
    if (try_eddsa(id, usage, job, &status)) return status;                                       \
    return __real_##name(id, alg, input, input_length, signature, size, length);                 \
  }

#define WRAP_EDDSA_VERIFY(name, usage)                                                           \
  psa_status_t __wrap_##name(mbedtls_svc_key_id_t id, psa_algorithm_t alg, const uint8_t* input, \
                             size_t input_length, const uint8_t* signature, size_t length) {     \
    const pk_psa_request job = {.alg = alg,                                                      \
                                .input = pk_bytes(input, input_length),                          \
                                .signature = pk_bytes(signature, length)};                       \
    psa_status_t status;                                                                         \
    if (try_eddsa(id, usage, job, &status)) return status;                                       \
    return __real_##name(id, alg, input, input_length, signature, length);                       \
  }

WRAP_EDDSA_SIGN(psa_sign_hash, PSA_KEY_USAGE_SIGN_HASH)
WRAP_EDDSA_SIGN(psa_sign_message, PSA_KEY_USAGE_SIGN_MESSAGE)
WRAP_EDDSA_VERIFY(psa_verify_hash, PSA_KEY_USAGE_VERIFY_HASH)
WRAP_EDDSA_VERIFY(psa_verify_message, PSA_KEY_USAGE_VERIFY_MESSAGE)

#endif
