/* The entry points for SHA-2. */
#include "pkcore_psa_internal.h"

int pk_psa_find_sha(psa_algorithm_t alg, pk_sha* sha) {
  static const psa_algorithm_t algorithms[] = {[PK_SHA224] = PSA_ALG_SHA_224,
                                               [PK_SHA256] = PSA_ALG_SHA_256,
                                               [PK_SHA384] = PSA_ALG_SHA_384,
                                               [PK_SHA512] = PSA_ALG_SHA_512};
  for (unsigned i = PK_SHA224; i <= PK_SHA512; ++i) {
    *sha = (pk_sha)i;
    if (algorithms[i] == alg) return 1;
  }
  return 0;
}

psa_status_t pkcore_transparent_hash_compute(psa_algorithm_t alg, const uint8_t* input,
                                             size_t input_length, uint8_t* hash, size_t hash_size,
                                             size_t* hash_length) {
  pk_device* device;
  pk_sha sha;
  if (!pk_psa_find_sha(alg, &sha)) return PSA_ERROR_NOT_SUPPORTED;
  if (hash_size < pk_digest_bytes(sha)) return PSA_ERROR_BUFFER_TOO_SMALL;
  psa_status_t status = pk_psa_enter(&device, PSA_ERROR_NOT_SUPPORTED);
  if (status == PSA_SUCCESS) {
    status = pk_psa_status(pk_hash(device, sha, pk_bytes(input, input_length), hash));
  }
  if (status == PSA_SUCCESS) *hash_length = pk_digest_bytes(sha);
  return pk_psa_leave(status);
}

psa_status_t pkcore_transparent_hash_setup(pkcore_transparent_hash_operation_t* operation,
                                           psa_algorithm_t alg) {
  pk_device* device;
  pk_sha sha;
  if (!pk_psa_find_sha(alg, &sha)) return PSA_ERROR_NOT_SUPPORTED;
  psa_status_t status = pk_psa_enter(&device, PSA_ERROR_NOT_SUPPORTED);
  /* The library's own state shares this memory, and expects zeros after a refusal. */
  if (status == PSA_SUCCESS && !pk_psa_has(device, PK_CAPABILITIES_SHA2)) {
    status = PSA_ERROR_NOT_SUPPORTED;
  }
  if (status == PSA_SUCCESS) status = pk_psa_status(pk_hash_begin(device, operation, sha));
  return pk_psa_leave(status);
}

psa_status_t pkcore_transparent_hash_clone(const pkcore_transparent_hash_operation_t* source,
                                           pkcore_transparent_hash_operation_t* target) {
  *target = *source;
  return PSA_SUCCESS;
}

psa_status_t pkcore_transparent_hash_update(pkcore_transparent_hash_operation_t* operation,
                                            const uint8_t* input, size_t input_length) {
  pk_device* device;
  psa_status_t status = pk_psa_enter(&device, PSA_ERROR_BAD_STATE);
  if (status == PSA_SUCCESS) {
    status = pk_psa_status(pk_hash_update(device, operation, pk_bytes(input, input_length)));
  }
  return pk_psa_leave(status);
}

psa_status_t pkcore_transparent_hash_finish(pkcore_transparent_hash_operation_t* operation,
                                            uint8_t* hash, size_t hash_size, size_t* hash_length) {
  pk_device* device;
  const size_t length = pk_digest_bytes((pk_sha)operation->sha);
  if (hash_size < length) return PSA_ERROR_BUFFER_TOO_SMALL;
  psa_status_t status = pk_psa_enter(&device, PSA_ERROR_BAD_STATE);
  if (status == PSA_SUCCESS) status = pk_psa_status(pk_hash_finish(device, operation, hash));
  if (status == PSA_SUCCESS) *hash_length = length;
  return pk_psa_leave(status);
}

psa_status_t pkcore_transparent_hash_abort(pkcore_transparent_hash_operation_t* operation) {
  pk_psa_wipe(operation, sizeof *operation);
  return PSA_SUCCESS;
}
