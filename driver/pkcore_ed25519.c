/* Ed25519 and its variants, after RFC 8032. */
#include "pkcore_25519.h"
#include "pkcore_hash.h"

/* OWN_R stays withheld if a signature is given up, so nothing else uses its slot on hardware that
 * has Ed25519. The second pass hashes the nonce again in the prefix's slot. */
enum { DOM = PK_HEAD, A, S, GIVEN_R, OWN_R = PK_DIGEST + 1 };
enum { SCALAR = PK_SECRET + 1, PREFIX, NONCE, CHALLENGE, NONCE_AGAIN = PREFIX };

enum {
  LABEL_BYTES = 32,
  MOST_CONTEXT_BYTES = 255,
  MOST_DOM_BYTES = LABEL_BYTES + 2 + MOST_CONTEXT_BYTES
};

static pk_status begin(pk_device* device) {
  const pk_status status = pk_begin_25519(device);
  if (status == PK_OK) pk_require(device, PK_CAPABILITIES_SHA2);
  return status;
}

/* ---- Hashes ---- */

static pk_ed25519_variant variant_of(const pk_ed25519_mode* mode) {
  return mode == NULL ? PK_ED25519 : mode->variant;
}

/* The RFC's dom2. Returns its length, which is 0 for plain Ed25519. */
static size_t spell_dom(pk_device* device, const pk_ed25519_mode* mode, uint8_t* dom) {
  if (mode == NULL || !pk_readable(device, mode->context)) return 0;
  const size_t length = mode->context.length;
  if ((unsigned)mode->variant > PK_ED25519_PREHASHED || length > MOST_CONTEXT_BYTES ||
      mode->variant == (length == 0 ? PK_ED25519_CTX : PK_ED25519)) {
    pk_fail(device, PK_BAD_INPUT);
  }
  if (mode->variant == PK_ED25519 || device->call.error != PK_OK) return 0;
  pk_copy(dom, (const uint8_t*)"SigEd25519 no Ed25519 collisions", LABEL_BYTES);
  dom[LABEL_BYTES] = mode->variant != PK_ED25519_CTX;
  dom[LABEL_BYTES + 1] = (uint8_t)length;
  pk_copy(dom + LABEL_BYTES + 2, mode->context.bytes, length);
  return LABEL_BYTES + 2 + length;
}

static size_t put_dom(pk_device* device, const pk_ed25519_mode* mode) {
  uint8_t dom[MOST_DOM_BYTES];
  const size_t bytes = spell_dom(device, mode, dom);
  pk_put_bytes(device, DOM, dom, bytes);
  return bytes;
}

/* SHA-512 of dom, the prefix and the message; or with `a`, of dom, R, A and the message. */
static pk_hasher hasher_of(size_t dom_bytes, uint8_t prefix_or_r, uint8_t a, uint8_t state) {
  pk_hasher hasher = pk_plain_hasher(PK_SHA512, state);
  hasher.operations[PK_STARTS] = PK_OP_ED25519_HASH_START;
  hasher.operations[PK_WHOLE] = PK_OP_ED25519_HASH;
  hasher.headed = PK_STARTS;
  hasher.head[0] = DOM;
  hasher.head[2] = prefix_or_r;
  hasher.head[3] = a;
  hasher.exp_bytes = (uint16_t)dom_bytes;
  hasher.prime_bytes = a == PK_SMALL ? 0 : PK_25519_BYTES;
  return hasher;
}

PK_INLINE void require_digest(pk_device* device, const pk_ed25519_mode* mode, pk_number message) {
  if (variant_of(mode) == PK_ED25519_PREHASHED && message.length != PK_MAX_DIGEST_BYTES) {
    pk_fail(device, PK_BAD_INPUT);
  }
}

/* Hashes the message, or for Ed25519ph its own hash. Returns the length of what it hashed, which
 * is still in the slots unless it is above PK_HELD_BYTES. */
static size_t hash_message(pk_device* device, const pk_hasher* hasher, const pk_ed25519_mode* mode,
                           pk_number message) {
  if (variant_of(mode) == PK_ED25519_PH) {
    pk_prehash(device, message);
    pk_absorb(device, hasher, PK_MAX_DIGEST_BYTES, PK_WHOLE);
    return PK_MAX_DIGEST_BYTES;
  }
  require_digest(device, mode, message);
  pk_feed(device, hasher, 1, message, PK_WHOLE, 0);
  return message.length;
}

static void refuse_prehash(pk_device* device, const pk_ed25519_mode* mode) {
  if (variant_of(mode) >= PK_ED25519_PH) pk_fail(device, PK_BAD_INPUT);
}

/* ---- Keys ---- */

/* SCALAR and PREFIX, from the seed in that slot. */
static void expand(pk_device* device, uint8_t seed) {
  const int stored = seed != PK_SECRET;
  pk_lengths(device, 0, stored ? 0 : PK_25519_BYTES, stored ? PK_25519_BYTES : 0);
  pk_append(device, &(pk_step){.operation = PK_OP_ED25519_EXPAND,
                               .result = SCALAR,
                               .result_y = PREFIX,
                               .sources = {0, PK_SMALL, seed, seed}});
}

static void derive_public_key(pk_device* device, uint8_t seed) {
  expand(device, seed);
  pk_append_secret_25519(
      device,
      &(pk_step){.operation = PK_OP_ED25519_PUBLIC, .result = A, .sources = {[7] = SCALAR}});
}

static pk_status run_for_public_key(pk_device* device, uint8_t seed, uint8_t* public_key) {
  derive_public_key(device, seed);
  pk_output_bytes(device, A, public_key, PK_25519_BYTES, 0);
  return pk_run(device);
}

pk_status pk_prepare_ed25519_key(pk_device* device, pk_number seed) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  derive_public_key(device, pk_put_25519_key(device, seed));
  return pk_run(device);
}

pk_status pk_ed25519_public_key(pk_device* device, pk_number seed, uint8_t* public_key) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  if (pk_is_sealed(seed)) return pk_run_for_sealed_25519(device, seed, PK_USE_ED25519, public_key);
  return run_for_public_key(device, pk_put_25519_key(device, seed), public_key);
}

pk_status pk_ed25519_generate_key(pk_device* device, uint8_t* seed, uint8_t* public_key) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  pk_draw_25519_key(device, seed);
  return run_for_public_key(device, PK_SECRET, public_key);
}

pk_status pk_ed25519_generate_stored_key(pk_device* device, unsigned index, uint8_t* public_key) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  pk_draw_stored_25519_key(device, index);
  return run_for_public_key(device, PK_SECRET, public_key);
}

pk_status pk_ed25519_validate_public_key(pk_device* device, pk_number public_key) {
  const pk_status status = pk_begin_25519(device);
  if (status != PK_OK) return status;
  pk_put_25519(device, A, public_key);
  pk_append_25519(device, &(pk_step){.operation = PK_OP_ED25519_VALIDATE, .sources = {0, A}});
  return pk_run(device);
}

/* ---- Signing ---- */

typedef struct {
  pk_hasher first, second[2];
} passes;

static passes passes_of(size_t dom_bytes) {
  return (passes){hasher_of(dom_bytes, PREFIX, PK_SMALL, NONCE),
                  {hasher_of(dom_bytes, OWN_R, A, CHALLENGE),
                   hasher_of(dom_bytes, PREFIX, PK_SMALL, NONCE_AGAIN)}};
}

static void commit(pk_device* device) {
  pk_append_secret_25519(device, &(pk_step){.operation = PK_OP_ED25519_COMMIT,
                                            .result = OWN_R,
                                            .result_y = A,
                                            .sources = {[7] = SCALAR, NONCE}});
}

static pk_status run_for_signature(pk_device* device, uint8_t nonce_again, uint8_t* signature) {
  pk_append_secret_25519(device,
                         &(pk_step){.operation = PK_OP_ED25519_RESPOND,
                                    .result = S,
                                    .sources = {0, nonce_again, 0, CHALLENGE, [7] = SCALAR, NONCE},
                                    .meaning = PK_MESSAGE_CHANGED});
  pk_output_bytes(device, OWN_R, signature, PK_25519_BYTES, 0);
  if (signature != NULL) pk_output_bytes(device, S, signature + PK_25519_BYTES, PK_25519_BYTES, 0);
  return pk_run(device);
}

/* Each pass writes all that it hashes, so a bit that flips in a slot makes them differ. */
static pk_status sign_sealed(pk_device* device, const pk_ed25519_mode* mode, uint8_t handle,
                             pk_number message, uint8_t* signature) {
  require_digest(device, mode, message);
  for (int second = 0; second <= 1; ++second) {
    if (second) pk_flush(device);
    pk_start_sealed_pass(device, handle, put_dom(device, mode), second);
    pk_feed_sealed(device, handle, message, variant_of(mode) == PK_ED25519_PH);
  }
  return pk_finish_sealed(device, handle, signature);
}

pk_status pk_ed25519_sign(pk_device* device, const pk_ed25519_mode* mode, pk_number seed,
                          pk_number message, uint8_t* signature) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  if (pk_is_sealed(seed)) return sign_sealed(device, mode, pk_handle(seed, 0), message, signature);
  const passes passes = passes_of(put_dom(device, mode));
  expand(device, pk_put_25519_key(device, seed));
  const size_t length = hash_message(device, &passes.first, mode, message);
  commit(device);
  if (length <= PK_HELD_BYTES) {
    pk_absorb(device, &passes.second[0], length, PK_WHOLE);
    return run_for_signature(device, NONCE, signature);
  }
  pk_flush(device);
  pk_feed(device, passes.second, 2, message, PK_WHOLE, 0);
  return run_for_signature(device, NONCE_AGAIN, signature);
}

pk_status pk_ed25519_sign_begin(pk_device* device, const pk_ed25519_mode* mode, pk_number seed) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  refuse_prehash(device, mode);
  const size_t dom_bytes = put_dom(device, mode);
  device->stream.handle = pk_is_sealed(seed) ? pk_handle(seed, 0) : 0;
  if (device->stream.handle != 0) {
    pk_start_sealed_pass(device, device->stream.handle, dom_bytes, 0);
  } else {
    const passes passes = passes_of(dom_bytes);
    expand(device, pk_put_25519_key(device, seed));
    pk_absorb(device, &passes.first, 0, PK_STARTS);
  }
  return pk_run_stream(device, PK_IN_FIRST_PASS);
}

pk_status pk_ed25519_sign_update(pk_device* device, pk_number piece) {
  const passes passes = passes_of(0);
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  const uint8_t stage = pk_take_stream(device, PK_IN_FIRST_PASS, PK_IN_SECOND_PASS);
  const int first = stage == PK_IN_FIRST_PASS;
  if (device->stream.handle != 0) {
    pk_feed_sealed(device, device->stream.handle, piece, 0);
  } else {
    pk_feed(device, first ? &passes.first : passes.second, first ? 1 : 2, piece, PK_MIDDLE, 0);
  }
  return pk_run_stream(device, stage);
}

pk_status pk_ed25519_sign_rewind(pk_device* device, const pk_ed25519_mode* mode) {
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  pk_take_stream(device, PK_IN_FIRST_PASS, PK_IN_FIRST_PASS);
  refuse_prehash(device, mode);
  const size_t dom_bytes = put_dom(device, mode);
  if (device->stream.handle != 0) {
    pk_start_sealed_pass(device, device->stream.handle, dom_bytes, 1);
  } else {
    const passes passes = passes_of(dom_bytes);
    pk_absorb(device, &passes.first, 0, PK_ENDS);
    commit(device);
    pk_feed(device, passes.second, 2, pk_bytes(NULL, 0), PK_STARTS, 0);
  }
  return pk_run_stream(device, PK_IN_SECOND_PASS);
}

pk_status pk_ed25519_sign_finish(pk_device* device, uint8_t* signature) {
  const passes passes = passes_of(0);
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  pk_take_stream(device, PK_IN_SECOND_PASS, PK_IN_SECOND_PASS);
  if (device->stream.handle != 0) return pk_finish_sealed(device, device->stream.handle, signature);
  pk_feed(device, passes.second, 2, pk_bytes(NULL, 0), PK_ENDS, 0);
  return run_for_signature(device, NONCE_AGAIN, signature);
}

/* ---- Verifying ---- */

static int has_claim(pk_device* device, pk_number public_key, pk_number signature) {
  if (pk_readable(device, public_key) && public_key.length != PK_25519_BYTES) {
    pk_fail(device, PK_BAD_INPUT);
  }
  if (pk_readable(device, signature) && signature.length != PK_ED25519_SIGNATURE_BYTES) {
    pk_fail(device, PK_BAD_SIGNATURE);
  }
  return device->call.error == PK_OK;
}

static void put_claim(pk_device* device, const uint8_t* public_key, const uint8_t* signature) {
  pk_put_bytes(device, A, public_key, PK_25519_BYTES);
  pk_put_bytes(device, GIVEN_R, signature, PK_25519_BYTES);
  pk_put_bytes(device, S, signature + PK_25519_BYTES, PK_25519_BYTES);
}

static pk_status run_for_verdict(pk_device* device) {
  pk_append_25519(device, &(pk_step){.operation = PK_OP_ED25519_VERIFY,
                                     .sources = {0, A, 0, PK_DIGEST, [7] = GIVEN_R, S},
                                     .meaning = PK_BAD_SIGNATURE});
  return pk_run(device);
}

pk_status pk_ed25519_verify(pk_device* device, const pk_ed25519_mode* mode, pk_number public_key,
                            pk_number message, pk_number signature) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  const pk_hasher hasher = hasher_of(put_dom(device, mode), GIVEN_R, A, PK_DIGEST);
  if (has_claim(device, public_key, signature))
    put_claim(device, public_key.bytes, signature.bytes);
  hash_message(device, &hasher, mode, message);
  return run_for_verdict(device);
}

pk_status pk_ed25519_verify_begin(pk_device* device, pk_ed25519_verifier* verifier,
                                  const pk_ed25519_mode* mode, pk_number public_key,
                                  pk_number signature) {
  uint8_t head[MOST_DOM_BYTES + 2 * PK_25519_BYTES];
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  if (verifier == NULL) {
    pk_fail(device, PK_BAD_INPUT);
    return pk_run(device);
  }
  refuse_prehash(device, mode);
  size_t length = spell_dom(device, mode, head);
  if (has_claim(device, public_key, signature)) {
    pk_copy(verifier->public_key, public_key.bytes, PK_25519_BYTES);
    pk_copy(verifier->signature, signature.bytes, PK_ED25519_SIGNATURE_BYTES);
    pk_copy(head + length, verifier->signature, PK_25519_BYTES);
    length += PK_25519_BYTES;
    pk_copy(head + length, verifier->public_key, PK_25519_BYTES);
    length += PK_25519_BYTES;
  }
  pk_open_context(device, &verifier->hash, PK_SHA512);
  pk_update_context(device, &verifier->hash, pk_bytes(head, length));
  return pk_run(device);
}

pk_status pk_ed25519_verify_finish(pk_device* device, const pk_ed25519_verifier* verifier) {
  const pk_status status = begin(device);
  if (status != PK_OK) return status;
  if (verifier == NULL) {
    pk_fail(device, PK_BAD_INPUT);
  } else if (pk_finish_context(device, &verifier->hash)) {
    put_claim(device, verifier->public_key, verifier->signature);
  }
  return run_for_verdict(device);
}
