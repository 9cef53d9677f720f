/* Sealing opaque keys, and destroying them.
 *
 * After a zeroize, the application may seal a key of its own where an opaque one was. So each place
 * has a mark, which tells the two apart without the library's buffer. */
#include "pkcore_psa_internal.h"

enum { MARK_BYTES = 9 };

typedef struct {
  const pk_curve* curve;
  uint16_t length;           /* of the public key, or of n */
  uint8_t use;               /* a pk_use, or PK_USE_RSA */
  uint8_t bytes[MARK_BYTES]; /* the end of the public key, or of n with e added */
} key_mark;

static key_mark marks[PK_SEALED_KEYS];

/* ---- Sealing ---- */

static int is_ecdh(psa_algorithm_t alg) {
  return PSA_ALG_IS_KEY_AGREEMENT(alg) && PSA_ALG_IS_ECDH(alg);
}

/* 0 if the policy permits two. A key of either use gives its public key, and so verifies. */
static uint8_t use_on_curve(const psa_key_attributes_t* attributes) {
  const psa_algorithm_t first = psa_get_key_algorithm(attributes),
                        second = psa_get_key_enrollment_algorithm(attributes);
  const psa_key_usage_t usage = psa_get_key_usage_flags(attributes);
  const int names_ecdh = is_ecdh(first) || is_ecdh(second);
  const int signs = (PSA_ALG_IS_ECDSA(first) || PSA_ALG_IS_ECDSA(second)) &&
                    (usage & (PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_SIGN_MESSAGE)) != 0;
  if (!signs) return names_ecdh ? PK_FOR_ECDH : PK_FOR_ECDSA;
  return names_ecdh && (usage & PSA_KEY_USAGE_DERIVE) != 0 ? 0 : PK_FOR_ECDSA;
}

static uint8_t use_of(const pk_psa_key* key, const psa_key_attributes_t* attributes) {
  if (key->scheme == &pk_psa_weierstrass) return use_on_curve(attributes);
  if (key->scheme == &pk_psa_rsa) return PK_USE_RSA;
  return key->scheme == &pk_psa_ed25519 ? PK_FOR_ED25519 : PK_FOR_X25519;
}

static void mark_rsa(uint8_t* bytes, pk_number n, pk_number e) {
  pk_psa_copy(bytes, pk_bytes(n.bytes + n.length - MARK_BYTES, MARK_BYTES));
  for (size_t i = 0; i < e.length; ++i) bytes[i % MARK_BYTES] ^= e.bytes[e.length - 1 - i];
}

static pk_status seal_rsa(const pk_psa_key* key, unsigned place, key_mark* mark) {
  mark->length = (uint16_t)key->bytes;
  mark_rsa(mark->bytes, key->rsa.n, key->rsa.e);
  return pk_seal_rsa_key(key->device, place, &key->rsa);
}

static pk_status seal_on_curve(pk_psa_key* key, int generate, unsigned place, key_mark* mark) {
  const pk_use use = (pk_use)mark->use;
  pk_status status = generate ? pk_generate_sealed_key(key->device, place, use, key->curve)
                              : pk_seal_key(key->device, place, use, key->curve, key->secret);
  if (status != PK_OK) return status;
  key->secret = pk_sealed_key(place);
  status = key->scheme->derive(key);
  if (status != PK_OK) {
    (void)pk_destroy_sealed_key(key->device, place);
    return status;
  }
  mark->length = (uint16_t)key->public_bytes;
  pk_psa_copy(mark->bytes, pk_bytes(key->point + mark->length - MARK_BYTES, MARK_BYTES));
  return PK_OK;
}

psa_status_t pk_psa_seal(pk_psa_key* key, const psa_key_attributes_t* attributes, int generate,
                         unsigned place) {
  key_mark mark = {.curve = key->curve, .use = use_of(key, attributes)};
  if (mark.use == 0) return PSA_ERROR_NOT_SUPPORTED;
  const pk_status status = mark.use == PK_USE_RSA ? seal_rsa(key, place, &mark)
                                                  : seal_on_curve(key, generate, place, &mark);
  if (status == PK_OK) marks[place] = mark;
  /* The abort may have come too late. */
  if (status == PK_TIMEOUT) (void)pk_destroy_sealed_key(key->device, place);
  return status == PK_SEALED ? PSA_ERROR_INSUFFICIENT_STORAGE : pk_psa_status(status);
}

/* ---- Checking a place: PK_OK for the marked key, and PK_SEALED for any other ---- */

static pk_status check_on_curve(pk_device* device, unsigned place, const key_mark* mark) {
  pk_psa_key key = {.device = device, .curve = mark->curve, .secret = pk_sealed_key(place)};
  const pk_psa_scheme* scheme = mark->use == PK_FOR_ED25519 ? &pk_psa_ed25519 : &pk_psa_x25519;
  if (mark->curve != NULL) {
    scheme = &pk_psa_weierstrass;
    key.bytes = pk_field_bytes(mark->curve);
  }
  const pk_status status = scheme->derive(&key);
  if (status != PK_OK) return status;
  const uint8_t* end = key.point + mark->length - MARK_BYTES;
  return pk_psa_equal(end, mark->bytes, MARK_BYTES) ? PK_OK : PK_SEALED;
}

static pk_status check_rsa(pk_device* device, unsigned place, const key_mark* mark) {
  uint8_t n[PK_MAX_BYTES], e[PK_SEALED_E_BYTES], bytes[MARK_BYTES];
  const pk_status status = pk_sealed_rsa_public_key(device, place, mark->length, n, e);
  if (status != PK_OK) return status;
  mark_rsa(bytes, pk_bytes(n, mark->length), pk_bytes(e, sizeof e));
  return pk_psa_equal(bytes, mark->bytes, MARK_BYTES) ? PK_OK : PK_SEALED;
}

psa_status_t pk_psa_check_sealed_rsa(pk_device* device, unsigned place) {
  return pk_psa_status(check_rsa(device, place, &marks[place]));
}

pk_status pk_psa_destroy_sealed(pk_device* device, unsigned place) {
  const key_mark* mark = &marks[place];
  const pk_status status =
      (mark->use == PK_USE_RSA ? check_rsa : check_on_curve)(device, place, mark);
  if (status == PK_OK) return pk_destroy_sealed_key(device, place);
  /* A fault may last, and would then fail every later call. */
  return status == PK_SEALED || status == PK_FAULT ? PK_OK : status;
}
