/* Mbed TLS 2.28. Its dispatch to drivers is an object of its own, so opaque keys get through. It
 * dispatches neither key agreement nor destruction. */
#include "pkcore_wrap.h"

#if PK_WRAP_MBEDTLS == 2

#include <mbedtls/ecdh.h>

PK_WRAP_IMPORT(psa_driver_wrapper_import_key)
PK_WRAP_GENERATE(psa_driver_wrapper_generate_key)
PK_WRAP_SIGN(psa_driver_wrapper_sign_hash, PK_PSA_DISPATCH, sign_hash)
PK_WRAP_SIGN(psa_driver_wrapper_sign_message, PK_PSA_DISPATCH_MESSAGE, sign_message)
PK_WRAP_VERIFY(psa_driver_wrapper_verify_hash, PK_PSA_DISPATCH, verify_hash)
PK_WRAP_VERIFY(psa_driver_wrapper_verify_message, PK_PSA_DISPATCH_MESSAGE, verify_message)

/* ---- Opaque keys ---- */

PK_WRAPS(psa_validate_key_location, psa_status_t(psa_key_lifetime_t, void*));
PK_WRAPS(psa_driver_wrapper_get_key_buffer_size,
         psa_status_t(const psa_key_attributes_t*, size_t*));
PK_WRAPS(psa_driver_wrapper_export_key, pk_psa_export_entry);
PK_WRAPS(psa_driver_wrapper_free, void(void));
PK_WRAPS(psa_import_key, psa_import_key);
PK_WRAPS(psa_destroy_key, psa_destroy_key);
PK_WRAPS(psa_close_key, psa_destroy_key);

psa_status_t __wrap_psa_validate_key_location(psa_key_lifetime_t lifetime, void* driver) {
  if (PSA_KEY_LIFETIME_GET_LOCATION(lifetime) == PK_PSA_LOCATION) return PSA_SUCCESS;
  return __real_psa_validate_key_location(lifetime, driver);
}

psa_status_t __wrap_psa_driver_wrapper_get_key_buffer_size(const psa_key_attributes_t* attributes,
                                                           size_t* size) {
  PK_PSA_OPAQUE(get_key_buffer_size, attributes, 0, size);
  return __real_psa_driver_wrapper_get_key_buffer_size(attributes, size);
}

psa_status_t __wrap_psa_driver_wrapper_export_key(const psa_key_attributes_t* attributes,
                                                  const uint8_t* key, size_t key_length,
                                                  uint8_t* data, size_t size, size_t* length) {
  PK_PSA_OPAQUE(export_key, attributes, key, key_length, data, size, length);
  return __real_psa_driver_wrapper_export_key(attributes, key, key_length, data, size, length);
}

void __wrap_psa_driver_wrapper_free(void) {
  (void)pk_psa_erase_keys();
  __real_psa_driver_wrapper_free();
}

/* The library would look for RSA's exponent in the handle, fail, and lose the key's slots. */
psa_status_t __wrap_psa_import_key(const psa_key_attributes_t* attributes, const uint8_t* data,
                                   size_t length, mbedtls_svc_key_id_t* id) {
  if (pk_psa_is_at(attributes, PK_PSA_LOCATION) && attributes->domain_parameters_size != 0) {
    *id = MBEDTLS_SVC_KEY_ID_INIT;
    return PSA_ERROR_NOT_SUPPORTED;
  }
  return __real_psa_import_key(attributes, data, length, id);
}

static psa_status_t end_key(mbedtls_svc_key_id_t id, psa_status_t (*end)(mbedtls_svc_key_id_t)) {
  pk_wrap_key key;
  /* A borrowed persistent key would be loaded, which changes what closing it returns. */
  const int opaque = MBEDTLS_SVC_KEY_ID_GET_KEY_ID(id) >= PSA_KEY_ID_VENDOR_MIN &&
                     pk_wrap_borrow(id, &key) && pk_psa_is_at(&key.attributes, PK_PSA_LOCATION);
  const psa_status_t status = end(id);
  if (opaque && status == PSA_SUCCESS) {
    (void)pkcore_opaque_destroy_key(&key.attributes, key.buffer, key.length);
  }
  pk_psa_wipe(&key, sizeof key);
  return status;
}

psa_status_t __wrap_psa_destroy_key(mbedtls_svc_key_id_t id) {
  return end_key(id, __real_psa_destroy_key);
}

psa_status_t __wrap_psa_close_key(mbedtls_svc_key_id_t id) {
  return end_key(id, __real_psa_close_key);
}

/* ---- Key agreement ---- */

PK_WRAPS(psa_raw_key_agreement, psa_raw_key_agreement);
PK_WRAPS(mbedtls_ecdh_calc_secret, mbedtls_ecdh_calc_secret);

static psa_status_t agree(const pk_wrap_key* key, pk_number peer, uint8_t* secret, size_t size,
                          size_t* length) {
  if (!PSA_KEY_TYPE_IS_ECC_KEY_PAIR(psa_get_key_type(&key->attributes))) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  PK_PSA_DISPATCH(key_agreement, &key->attributes, key->buffer, key->length, PSA_ALG_ECDH,
                  peer.bytes, peer.length, secret, size, length);
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t __wrap_psa_raw_key_agreement(psa_algorithm_t alg, mbedtls_svc_key_id_t id,
                                          const uint8_t* peer, size_t peer_length, uint8_t* secret,
                                          size_t size, size_t* length) {
  pk_wrap_key key;
  psa_status_t status = PSA_ERROR_NOT_SUPPORTED;
  if (alg == PSA_ALG_ECDH && pk_wrap_borrow(id, &key) &&
      pk_wrap_permits(&key, PSA_KEY_USAGE_DERIVE, alg)) {
    status = agree(&key, pk_bytes(peer, peer_length), secret, size, length);
  }
  pk_psa_wipe(&key, sizeof key);
  if (status == PSA_ERROR_NOT_SUPPORTED) {
    return __real_psa_raw_key_agreement(alg, id, peer, peer_length, secret, size, length);
  }
  /* As the library does, for a caller who ignores the error. */
  if (status != PSA_SUCCESS) {
    (void)psa_generate_random(secret, size);
    *length = size;
  }
  return status;
}

/* psa_key_derivation_key_agreement comes here, and so does the library's older interface. */
int __wrap_mbedtls_ecdh_calc_secret(mbedtls_ecdh_context* context, size_t* length, uint8_t* secret,
                                    size_t size, int (*random)(void*, uint8_t*, size_t),
                                    void* random_context) {
  pk_wrap_key key = {.attributes = PSA_KEY_ATTRIBUTES_INIT};
  uint8_t peer[PK_PSA_MAX_POINT_BYTES];
  size_t bits = 0, peer_length;
  psa_status_t status = PSA_ERROR_NOT_SUPPORTED;
  const psa_ecc_family_t family = mbedtls_ecc_group_to_psa(context->grp.id, &bits);
  psa_set_key_type(&key.attributes, (psa_key_type_t)PSA_KEY_TYPE_ECC_KEY_PAIR(family));
  psa_set_key_bits(&key.attributes, bits);
  key.length = PSA_BITS_TO_BYTES(bits);
  if ((family == PSA_ECC_FAMILY_MONTGOMERY
           ? mbedtls_mpi_write_binary_le
           : mbedtls_mpi_write_binary)(&context->d, key.buffer, key.length) == 0 &&
      mbedtls_ecp_point_write_binary(&context->grp, &context->Qp, MBEDTLS_ECP_PF_UNCOMPRESSED,
                                     &peer_length, peer, sizeof peer) == 0 &&
      mbedtls_ecp_check_privkey(&context->grp, &context->d) == 0) {
    status = agree(&key, pk_bytes(peer, peer_length), secret, size, length);
  }
  pk_psa_wipe(&key, sizeof key);
  switch (status) {
    case PSA_SUCCESS:
      return 0;
    case PSA_ERROR_NOT_SUPPORTED:
      return __real_mbedtls_ecdh_calc_secret(context, length, secret, size, random, random_context);
    case PSA_ERROR_INVALID_ARGUMENT:
      return MBEDTLS_ERR_ECP_INVALID_KEY;
    case PSA_ERROR_BUFFER_TOO_SMALL:
      return MBEDTLS_ERR_ECP_BAD_INPUT_DATA;
    default:
      return MBEDTLS_ERR_ECP_HW_ACCEL_FAILED;
  }
}

#endif
