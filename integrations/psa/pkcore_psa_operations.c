/* The entry points that sign, verify and agree, with either kind of key. */
#include "pkcore_psa_internal.h"

typedef enum { TRANSPARENT, OPAQUE } holder;
typedef enum { SIGN_HASH, SIGN_MESSAGE, VERIFY_HASH, VERIFY_MESSAGE, AGREE } action;

static psa_status_t perform(pk_psa_key* key, action what, const pk_psa_request* request) {
  const pk_psa_scheme* scheme = key->scheme;
  const int verifies = what == VERIFY_HASH || what == VERIFY_MESSAGE;
  pk_psa_operation* operation = verifies        ? scheme->verify
                                : what == AGREE ? scheme->agree
                                                : scheme->sign;
  if (operation == NULL || (!verifies && !key->is_pair)) return PSA_ERROR_INVALID_ARGUMENT;
  return operation(key, request);
}

static psa_status_t run(holder kind, action what, const psa_key_attributes_t* attributes,
                        pk_number buffer, pk_psa_request* request) {
  pk_psa_key key;
  psa_status_t status;
  request->is_message = what == SIGN_MESSAGE || what == VERIFY_MESSAGE;
  if ((request->is_message && request->alg != PSA_ALG_PURE_EDDSA) ||
      (what == AGREE && request->alg != PSA_ALG_ECDH)) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  if (kind == OPAQUE) {
    status = pk_psa_enter_opaque(&key, attributes, buffer);
  } else {
    status = pk_psa_read(&key, attributes, buffer);
    if (status != PSA_SUCCESS) return status;
    status = pk_psa_enter_with(&key, PSA_ERROR_NOT_SUPPORTED);
  }
  return pk_psa_leave(status == PSA_SUCCESS ? perform(&key, what, request) : status);
}

#define WITH_OUTPUT(name, kind, what)                                                              \
  psa_status_t name(const psa_key_attributes_t* attributes, const uint8_t* key, size_t key_length, \
                    psa_algorithm_t alg, const uint8_t* input, size_t input_length,                \
                    uint8_t* output, size_t output_size, size_t* output_length) {                  \
    pk_psa_request request = {.alg = alg,                                                          \
                              .input = pk_bytes(input, input_length),                              \
                              .output = output,                                                    \
                              .output_size = output_size,                                          \
                              .output_length = output_length};                                     \
    return run(kind, what, attributes, pk_bytes(key, key_length), &request);                       \
  }

#define WITH_SIGNATURE(name, kind, what)                                                           \
  psa_status_t name(const psa_key_attributes_t* attributes, const uint8_t* key, size_t key_length, \
                    psa_algorithm_t alg, const uint8_t* input, size_t input_length,                \
                    const uint8_t* signature, size_t signature_length) {                           \
    pk_psa_request request = {.alg = alg,                                                          \
                              .input = pk_bytes(input, input_length),                              \
                              .signature = pk_bytes(signature, signature_length)};                 \
    return run(kind, what, attributes, pk_bytes(key, key_length), &request);                       \
  }

WITH_OUTPUT(pkcore_transparent_sign_hash, TRANSPARENT, SIGN_HASH)
WITH_OUTPUT(pkcore_transparent_sign_message, TRANSPARENT, SIGN_MESSAGE)
WITH_OUTPUT(pkcore_transparent_key_agreement, TRANSPARENT, AGREE)
WITH_SIGNATURE(pkcore_transparent_verify_hash, TRANSPARENT, VERIFY_HASH)
WITH_SIGNATURE(pkcore_transparent_verify_message, TRANSPARENT, VERIFY_MESSAGE)

WITH_OUTPUT(pkcore_opaque_sign_hash, OPAQUE, SIGN_HASH)
WITH_OUTPUT(pkcore_opaque_sign_message, OPAQUE, SIGN_MESSAGE)
WITH_OUTPUT(pkcore_opaque_key_agreement, OPAQUE, AGREE)
WITH_SIGNATURE(pkcore_opaque_verify_hash, OPAQUE, VERIFY_HASH)
WITH_SIGNATURE(pkcore_opaque_verify_message, OPAQUE, VERIFY_MESSAGE)
