/* Hashes. The driver's state takes the place of the library's, under an algorithm of its own. */
#include "pkcore_wrap.h"

#define ON_DEVICE ((psa_algorithm_t)(PSA_ALG_VENDOR_FLAG | PK_PSA_LOCATION))

typedef struct {
  psa_algorithm_t alg; /* the first member of the library's structure too */
  pkcore_transparent_hash_operation_t state;
} __attribute__((may_alias)) operation;

/* It fits if the library has SHA-512. */
typedef char state_fits[sizeof(operation) <= sizeof(mbedtls_psa_hash_operation_t) ? 1 : -1];

PK_WRAPS(mbedtls_psa_hash_compute, pkcore_transparent_hash_compute);
PK_WRAPS(mbedtls_psa_hash_setup, psa_status_t(operation*, psa_algorithm_t));
PK_WRAPS(mbedtls_psa_hash_clone, psa_status_t(const operation*, operation*));
PK_WRAPS(mbedtls_psa_hash_update, psa_status_t(operation*, const uint8_t*, size_t));
PK_WRAPS(mbedtls_psa_hash_finish, psa_status_t(operation*, uint8_t*, size_t, size_t*));
PK_WRAPS(mbedtls_psa_hash_abort, psa_status_t(operation*));

psa_status_t __wrap_mbedtls_psa_hash_compute(psa_algorithm_t alg, const uint8_t* input,
                                             size_t input_length, uint8_t* hash, size_t size,
                                             size_t* length) {
  PK_PSA_TRY(pkcore_transparent_hash_compute(alg, input, input_length, hash, size, length));
  return __real_mbedtls_psa_hash_compute(alg, input, input_length, hash, size, length);
}

psa_status_t __wrap_mbedtls_psa_hash_setup(operation* hash, psa_algorithm_t alg) {
  if (hash->alg != 0) return PSA_ERROR_BAD_STATE;
  const psa_status_t status = pkcore_transparent_hash_setup(&hash->state, alg);
  if (status == PSA_SUCCESS) hash->alg = ON_DEVICE;
  return status != PSA_ERROR_NOT_SUPPORTED ? status : __real_mbedtls_psa_hash_setup(hash, alg);
}

psa_status_t __wrap_mbedtls_psa_hash_clone(const operation* source, operation* target) {
  if (source->alg != ON_DEVICE) return __real_mbedtls_psa_hash_clone(source, target);
  target->alg = ON_DEVICE;
  return pkcore_transparent_hash_clone(&source->state, &target->state);
}

psa_status_t __wrap_mbedtls_psa_hash_update(operation* hash, const uint8_t* input, size_t length) {
  if (hash->alg != ON_DEVICE) return __real_mbedtls_psa_hash_update(hash, input, length);
  return pkcore_transparent_hash_update(&hash->state, input, length);
}

psa_status_t __wrap_mbedtls_psa_hash_finish(operation* hash, uint8_t* digest, size_t size,
                                            size_t* length) {
  if (hash->alg != ON_DEVICE) return __real_mbedtls_psa_hash_finish(hash, digest, size, length);
  return pkcore_transparent_hash_finish(&hash->state, digest, size, length);
}

psa_status_t __wrap_mbedtls_psa_hash_abort(operation* hash) {
  if (hash->alg != ON_DEVICE) return __real_mbedtls_psa_hash_abort(hash);
  hash->alg = 0;
  return pkcore_transparent_hash_abort(&hash->state);
}
