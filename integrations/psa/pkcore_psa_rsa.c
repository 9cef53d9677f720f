/* RSA's signatures. */
#include "pkcore_psa_internal.h"

static int fits(const pk_psa_key* key) { return key->bytes <= pk_psa_modulus_bytes(key->device); }

/* The private operation checks its result with e, so one of them shows that the numbers agree. */
static psa_status_t validate(const pk_psa_key* key) {
  static const uint8_t two = 2;
  uint8_t block[PK_MAX_BYTES];
  const pk_status status = pk_rsa_private(key->device, &key->rsa, pk_bytes(&two, 1), block);
  pk_psa_wipe(block, key->bytes);
  return pk_psa_status(status);
}

static psa_status_t sign(pk_psa_key* key, const pk_psa_request* request) {
  uint8_t block[PK_MAX_BYTES];
  psa_status_t status = pk_psa_check_rsa_request(key, request);
  if (status != PSA_SUCCESS) return status;
  if (request->output_size < key->bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  status = pk_psa_pad(key, request, block);
  if (status != PSA_SUCCESS) return status;
  status = pk_psa_finish(
      pk_rsa_private(key->device, &key->rsa, pk_bytes(block, key->bytes), request->output), request,
      key->bytes);
  /* Stored numbers agreed when they were imported, so they are no longer the same. */
  return status == PSA_ERROR_INVALID_ARGUMENT && key->rsa.p.key != 0 ? PK_PSA_STALE : status;
}

static psa_status_t verify(pk_psa_key* key, const pk_psa_request* request) {
  uint8_t block[PK_MAX_BYTES];
  const psa_status_t suits = pk_psa_check_rsa_request(key, request);
  if (suits != PSA_SUCCESS) return suits;
  if (request->signature.length != key->bytes) return PSA_ERROR_INVALID_SIGNATURE;
  const pk_status status =
      pk_rsa_public(key->device, key->rsa.n, key->rsa.e, request->signature, block);
  if (status == PK_OUT_OF_RANGE) return PSA_ERROR_INVALID_SIGNATURE;
  return status == PK_OK ? pk_psa_check_padding(key, request, block) : pk_psa_status(status);
}

const pk_psa_scheme pk_psa_rsa = {
    .fits = fits, .validate = validate, .sign = sign, .verify = verify};
