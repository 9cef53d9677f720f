/* X25519, Ed25519 and Ed25519ph. PSA's keys are the RFCs' byte strings, as the device's are. */
#include "pkcore_psa_internal.h"

/* ---- X25519 ---- */

static int x25519_fits(const pk_psa_key* key) {
  return pk_psa_has(key->device, PK_CAPABILITIES_CURVE25519);
}

/* The library exports a key with these bits forced. */
static void clamp(const pk_psa_key* key, uint8_t* buffer) {
  buffer[PK_25519_BYTES - 1] &= 0x7f;
  if (!key->is_pair) return;
  buffer[0] &= 0xf8;
  buffer[PK_25519_BYTES - 1] |= 0x40;
}

static pk_status x25519_generate(pk_psa_key* key, uint8_t* secret, unsigned index) {
  return secret != NULL ? pk_x25519_generate_key(key->device, secret, key->point)
                        : pk_x25519_generate_stored_key(key->device, index, key->point);
}

static pk_status x25519_derive(pk_psa_key* key) {
  return pk_x25519_public_key(key->device, key->secret, key->point);
}

static psa_status_t agree(pk_psa_key* key, const pk_psa_request* request) {
  if (request->output_size < PK_25519_BYTES) return PSA_ERROR_BUFFER_TOO_SMALL;
  return pk_psa_finish(
      pk_x25519_exchange(key->device, key->secret, request->input, request->output), request,
      PK_25519_BYTES);
}

const pk_psa_scheme pk_psa_x25519 = {.fits = x25519_fits,
                                     .normalize = clamp,
                                     .generate = x25519_generate,
                                     .derive = x25519_derive,
                                     .agree = agree};

/* ---- Ed25519 ---- */

static int ed25519_fits(const pk_psa_key* key) {
  return x25519_fits(key) && pk_psa_has(key->device, PK_CAPABILITIES_SHA2);
}

static psa_status_t validate(const pk_psa_key* key) {
  if (key->is_pair) return PSA_SUCCESS;
  return pk_psa_status(
      pk_ed25519_validate_public_key(key->device, pk_bytes(key->public_key, PK_25519_BYTES)));
}

static pk_status ed25519_generate(pk_psa_key* key, uint8_t* secret, unsigned index) {
  return secret != NULL ? pk_ed25519_generate_key(key->device, secret, key->point)
                        : pk_ed25519_generate_stored_key(key->device, index, key->point);
}

static pk_status ed25519_derive(pk_psa_key* key) {
  return pk_ed25519_public_key(key->device, key->secret, key->point);
}

/* Returns whether the request is one of Ed25519's. */
static int find_mode(const pk_psa_request* request, pk_ed25519_mode* mode) {
  *mode = (pk_ed25519_mode){.variant = request->is_message ? PK_ED25519 : PK_ED25519_PREHASHED};
  return request->is_message ||
         (request->alg == PSA_ALG_ED25519PH && request->input.length == pk_digest_bytes(PK_SHA512));
}

static psa_status_t sign(pk_psa_key* key, const pk_psa_request* request) {
  pk_ed25519_mode mode;
  if (!find_mode(request, &mode)) return PSA_ERROR_INVALID_ARGUMENT;
  if (request->output_size < PK_ED25519_SIGNATURE_BYTES) return PSA_ERROR_BUFFER_TOO_SMALL;
  return pk_psa_finish(
      pk_ed25519_sign(key->device, &mode, key->secret, request->input, request->output), request,
      PK_ED25519_SIGNATURE_BYTES);
}

static psa_status_t verify(pk_psa_key* key, const pk_psa_request* request) {
  pk_ed25519_mode mode;
  if (!find_mode(request, &mode)) return PSA_ERROR_INVALID_ARGUMENT;
  const psa_status_t status = pk_psa_need_public_key(key);
  if (status != PSA_SUCCESS) return status;
  return pk_psa_status(pk_ed25519_verify(key->device, &mode,
                                         pk_bytes(key->public_key, PK_25519_BYTES), request->input,
                                         request->signature));
}

const pk_psa_scheme pk_psa_ed25519 = {.fits = ed25519_fits,
                                      .validate = validate,
                                      .generate = ed25519_generate,
                                      .derive = ed25519_derive,
                                      .sign = sign,
                                      .verify = verify};
