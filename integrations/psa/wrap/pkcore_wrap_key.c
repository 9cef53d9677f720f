/* The export of a public key. Every policy permits it, so the glue reaches keys through it too. */
#include "pkcore_wrap.h"

PK_WRAPS(psa_driver_wrapper_export_public_key, pk_psa_export_entry);

static __thread pk_wrap_key* borrower;

psa_status_t __wrap_psa_driver_wrapper_export_public_key(const psa_key_attributes_t* attributes,
                                                         const uint8_t* key, size_t key_length,
                                                         uint8_t* data, size_t size,
                                                         size_t* length) {
  if (borrower != NULL) {
    borrower->attributes = *attributes;
    borrower->length = key_length < sizeof borrower->buffer ? key_length : sizeof borrower->buffer;
    pk_psa_copy(borrower->buffer, pk_bytes(key, borrower->length));
    *length = 0;
    return PSA_SUCCESS;
  }
  PK_PSA_DISPATCH(export_public_key, attributes, key, key_length, data, size, length);
  return __real_psa_driver_wrapper_export_public_key(attributes, key, key_length, data, size,
                                                     length);
}

int pk_wrap_borrow(mbedtls_svc_key_id_t id, pk_wrap_key* key) {
  uint8_t unused;
  size_t length;
  borrower = key;
  const psa_status_t status = psa_export_public_key(id, &unused, sizeof unused, &length);
  borrower = NULL;
  return status == PSA_SUCCESS;
}

int pk_wrap_permits(const pk_wrap_key* key, psa_key_usage_t usage, psa_algorithm_t alg) {
  return (psa_get_key_usage_flags(&key->attributes) & usage) != 0 &&
         (psa_get_key_algorithm(&key->attributes) == alg ||
          psa_get_key_enrollment_algorithm(&key->attributes) == alg);
}
