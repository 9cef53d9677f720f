/* Making keys that the library holds. RSA's are left to the library, as is a public key's export.
 */
#include "pkcore_psa_internal.h"

static int is_on_curve(const psa_key_attributes_t* attributes) {
  return PSA_KEY_TYPE_IS_ECC(psa_get_key_type(attributes));
}

static void normalize(const pk_psa_key* key, uint8_t* buffer) {
  if (key->scheme->normalize != NULL) key->scheme->normalize(key, buffer);
}

psa_status_t pkcore_transparent_import_key(const psa_key_attributes_t* attributes,
                                           const uint8_t* data, size_t data_length, uint8_t* buffer,
                                           size_t size, size_t* length, size_t* bits) {
  pk_psa_key key;
  if (!is_on_curve(attributes)) return PSA_ERROR_NOT_SUPPORTED;
  psa_status_t status = pk_psa_read(&key, attributes, pk_bytes(data, data_length));
  if (status != PSA_SUCCESS) return status;
  status = pk_psa_enter_with(&key, PSA_ERROR_NOT_SUPPORTED);
  if (status == PSA_SUCCESS && key.scheme->validate != NULL) status = key.scheme->validate(&key);
  if (status == PSA_SUCCESS) {
    status = pk_psa_output(pk_bytes(data, data_length), buffer, size, length);
  }
  if (status == PSA_SUCCESS) {
    normalize(&key, buffer);
    *bits = key.bits;
  }
  return pk_psa_leave(status);
}

psa_status_t pkcore_transparent_generate_key(const psa_key_attributes_t* attributes,
                                             uint8_t* buffer, size_t size, size_t* length) {
  pk_psa_key key;
  psa_status_t status = pk_psa_describe(&key, attributes);
  if (status != PSA_SUCCESS || !is_on_curve(attributes)) return PSA_ERROR_NOT_SUPPORTED;
  if (!key.is_pair) return PSA_ERROR_INVALID_ARGUMENT;
  if (size < key.bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  status = pk_psa_enter_with(&key, PSA_ERROR_NOT_SUPPORTED);
  if (status == PSA_SUCCESS) status = pk_psa_status(key.scheme->generate(&key, buffer, 0));
  if (status == PSA_SUCCESS) {
    normalize(&key, buffer);
    *length = key.bytes;
  } else {
    pk_psa_wipe(buffer, key.bytes);
  }
  return pk_psa_leave(status);
}

psa_status_t pkcore_transparent_export_public_key(const psa_key_attributes_t* attributes,
                                                  const uint8_t* buffer, size_t length,
                                                  uint8_t* data, size_t data_size,
                                                  size_t* data_length) {
  pk_psa_key key;
  if (!PSA_KEY_TYPE_IS_ECC_KEY_PAIR(psa_get_key_type(attributes))) return PSA_ERROR_NOT_SUPPORTED;
  psa_status_t status = pk_psa_read(&key, attributes, pk_bytes(buffer, length));
  if (status != PSA_SUCCESS) return status;
  status = pk_psa_enter_with(&key, PSA_ERROR_NOT_SUPPORTED);
  if (status == PSA_SUCCESS) status = pk_psa_need_public_key(&key);
  if (status == PSA_SUCCESS) {
    status = pk_psa_output(pk_bytes(key.point, key.public_bytes), data, data_size, data_length);
  }
  return pk_psa_leave(status);
}
