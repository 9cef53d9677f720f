/* SHA-2 of public data. These calls use readable slots only, so the secret stream stays open. */
#include "pkcore_hash.h"

/* Of a context. A fresh one has no state yet. */
enum { FRESH = 1, STARTED };
enum { COUNT_BYTES = 8 };

/* After whole blocks, the engine needs only the count and the chain value. */
static size_t state_bytes(pk_sha sha) { return COUNT_BYTES + pk_block_bytes(sha) / 2; }

pk_status pk_hash(pk_device* device, pk_sha sha, pk_number message, uint8_t* digest) {
  const pk_hasher hasher = pk_plain_hasher(sha, PK_DIGEST);
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  pk_require_sha(device, sha);
  pk_feed(device, &hasher, 1, message, PK_WHOLE, 0);
  pk_output_bytes(device, PK_DIGEST, digest, pk_digest_bytes(sha), 0);
  return pk_run(device);
}

void pk_open_context(pk_device* device, pk_hash_context* context, pk_sha sha) {
  pk_require_sha(device, sha);
  *context = (pk_hash_context){.sha = (uint8_t)sha};
  if (device->call.error == PK_OK) context->stage = FRESH;
}

pk_status pk_hash_begin(pk_device* device, pk_hash_context* context, pk_sha sha) {
  const pk_status status = pk_enter(device);
  if (status != PK_OK) return status;
  if (context == NULL) {
    pk_fail(device, PK_BAD_INPUT);
  } else {
    pk_open_context(device, context, sha);
  }
  return pk_run(device);
}

/* A context may come back from storage, so its lengths are not trusted. */
static int is_open(pk_device* device, const pk_hash_context* context) {
  if (context == NULL) {
    pk_fail(device, PK_BAD_INPUT);
    return 0;
  }
  pk_require_sha(device, (pk_sha)context->sha);
  if (context->stage != FRESH && context->stage != STARTED) pk_fail(device, PK_NO_STREAM);
  if (context->rest_bytes >= pk_block_bytes((pk_sha)context->sha)) pk_fail(device, PK_BAD_INPUT);
  return device->call.error == PK_OK;
}

/* Writes the context, and returns the hasher that goes on from it. */
static pk_hasher put_context(pk_device* device, const pk_hash_context* context) {
  const pk_sha sha = (pk_sha)context->sha;
  pk_hasher hasher = pk_plain_hasher(sha, PK_DIGEST);
  if (context->stage == STARTED) {
    pk_put_bytes(device, PK_DIGEST, context->state, state_bytes(sha));
    hasher.from = PK_DIGEST;
    hasher.operations[PK_WHOLE] = hasher.operations[PK_ENDS];
  }
  if (context->rest_bytes > 0) {
    pk_put_bytes(device, PK_HEAD, context->rest, context->rest_bytes);
    hasher.headed = PK_STARTS;
    hasher.head[0] = PK_HEAD;
    hasher.exp_bytes = context->rest_bytes;
  }
  return hasher;
}

/* Only whole blocks go to the hardware. */
void pk_update_context(pk_device* device, pk_hash_context* context, pk_number piece) {
  if (!is_open(device, context) || !pk_readable(device, piece) || piece.length == 0) return;
  const pk_sha sha = (pk_sha)context->sha;
  const size_t block = pk_block_bytes(sha);
  size_t sent = 0;
  if (piece.length >= block - context->rest_bytes) {
    sent = piece.length - ((context->rest_bytes + piece.length) & (block - 1));
    pk_wake(device);
    const pk_hasher hasher = put_context(device, context);
    context->stage = PK_CLOSED;
    context->rest_bytes = 0;
    pk_feed(device, &hasher, 1, pk_bytes(piece.bytes, sent), PK_STARTS, 0);
    pk_output_bytes(device, PK_DIGEST, context->state, state_bytes(sha), 0);
    pk_output_stage(device, &context->stage, STARTED);
  }
  pk_copy(context->rest + context->rest_bytes, piece.bytes + sent, piece.length - sent);
  context->rest_bytes = (uint8_t)(context->rest_bytes + piece.length - sent);
}

pk_status pk_hash_update(pk_device* device, pk_hash_context* context, pk_number piece) {
  const pk_status status = pk_enter(device);
  if (status != PK_OK) return status;
  pk_update_context(device, context, piece);
  return pk_run(device);
}

int pk_finish_context(pk_device* device, const pk_hash_context* context) {
  if (!is_open(device, context)) return 0;
  const pk_hasher hasher = put_context(device, context);
  pk_absorb(device, &hasher, 0, PK_WHOLE);
  return 1;
}

pk_status pk_hash_finish(pk_device* device, const pk_hash_context* context, uint8_t* digest) {
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  if (pk_finish_context(device, context)) {
    pk_output_bytes(device, PK_DIGEST, digest, pk_digest_bytes((pk_sha)context->sha), 0);
  }
  return pk_run(device);
}
