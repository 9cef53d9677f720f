/* ECDSA and ECDH. PSA gives every number the field's length, where n may be a byte shorter. */
#include "pkcore_psa_internal.h"

enum { UNCOMPRESSED = 4 };

static size_t padding(const pk_psa_key* key) { return key->bytes - pk_order_bytes(key->curve); }

static pk_point point_at(const pk_psa_key* key, const uint8_t* encoded) {
  return (pk_point){pk_bytes(encoded + 1, key->bytes),
                    pk_bytes(encoded + 1 + key->bytes, key->bytes)};
}

static int fits(const pk_psa_key* key) {
  const pk_device* device = key->device;
  if (key->curve->kind == PK_CURVE_PRIME) return key->bytes <= device->curve_bytes;
  return pk_psa_has(device, PK_CAPABILITIES_LADDER) && key->bytes <= pk_psa_modulus_bytes(device) &&
         key->bits == (device->capabilities >> PK_CAPABILITIES_FIELD & 0x3ff);
}

/* 0 < d < n, with no branch on d. The device would take a multiplication to tell. */
static int is_private_key(const pk_psa_key* key) {
  unsigned borrow = 0, any = 0;
  for (size_t i = key->bytes; i-- > 0;) {
    const unsigned d = key->secret.bytes[i];
    const unsigned n = i < padding(key) ? 0 : key->curve->n[i - padding(key)];
    borrow = (d - n - borrow) >> 8 & 1;
    any |= d;
  }
  return (borrow & (any + 0xff) >> 8) != 0;
}

static psa_status_t validate(const pk_psa_key* key) {
  if (key->is_pair) return is_private_key(key) ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
  if (key->public_key[0] != UNCOMPRESSED) return PSA_ERROR_INVALID_ARGUMENT;
  return pk_psa_status(
      pk_validate_public_key(key->device, key->curve, point_at(key, key->public_key)));
}

static pk_status generate(pk_psa_key* key, uint8_t* secret, unsigned index) {
  uint8_t *x = key->point + 1, *y = x + key->bytes;
  key->point[0] = UNCOMPRESSED;
  if (secret == NULL) return pk_generate_stored_key(key->device, key->curve, index, x, y);
  pk_psa_wipe(secret, padding(key));
  return pk_generate_key(key->device, key->curve, secret + padding(key), x, y);
}

static pk_status derive(pk_psa_key* key) {
  uint8_t* x = key->point + 1;
  key->point[0] = UNCOMPRESSED;
  return pk_public_key(key->device, key->curve, key->secret, x, x + key->bytes);
}

static psa_status_t sign(pk_psa_key* key, const pk_psa_request* request) {
  const int deterministic = PSA_ALG_ECDSA_IS_DETERMINISTIC(request->alg);
  pk_sha sha = PK_SHA256;
  if (!PSA_ALG_IS_ECDSA(request->alg)) return PSA_ERROR_INVALID_ARGUMENT;
  if (deterministic && !pk_psa_find_sha(PSA_ALG_SIGN_GET_HASH(request->alg), &sha)) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  if (request->output_size < 2 * key->bytes) return PSA_ERROR_BUFFER_TOO_SMALL;

  uint8_t *r = request->output + padding(key), *s = r + key->bytes;
  const pk_status status =
      deterministic ? pk_sign_deterministic(key->device, key->curve, key->secret, sha,
                                            request->input, pk_bytes(NULL, 0), r, s)
                    : pk_sign(key->device, key->curve, key->secret, request->input, r, s);
  if (status != PK_OK) return pk_psa_status(status);
  pk_psa_wipe(r - padding(key), padding(key));
  pk_psa_wipe(s - padding(key), padding(key));
  *request->output_length = 2 * key->bytes;
  return PSA_SUCCESS;
}

static psa_status_t verify(pk_psa_key* key, const pk_psa_request* request) {
  const uint8_t* r = request->signature.bytes;
  if (!PSA_ALG_IS_ECDSA(request->alg)) return PSA_ERROR_INVALID_ARGUMENT;
  if (request->signature.length != 2 * key->bytes) return PSA_ERROR_INVALID_SIGNATURE;
  const psa_status_t status = pk_psa_need_public_key(key);
  if (status != PSA_SUCCESS) return status;
  return pk_psa_status(pk_verify(key->device, key->curve, point_at(key, key->public_key),
                                 request->input, pk_bytes(r, key->bytes),
                                 pk_bytes(r + key->bytes, key->bytes)));
}

static psa_status_t agree(pk_psa_key* key, const pk_psa_request* request) {
  const pk_number peer = request->input;
  if (peer.length != key->public_bytes || peer.bytes[0] != UNCOMPRESSED) {
    return PSA_ERROR_INVALID_ARGUMENT;
  }
  if (request->output_size < key->bytes) return PSA_ERROR_BUFFER_TOO_SMALL;
  return pk_psa_finish(
      pk_ecdh(key->device, key->curve, key->secret, point_at(key, peer.bytes), request->output),
      request, key->bytes);
}

const pk_psa_scheme pk_psa_weierstrass = {.fits = fits,
                                          .validate = validate,
                                          .generate = generate,
                                          .derive = derive,
                                          .sign = sign,
                                          .verify = verify,
                                          .agree = agree};
