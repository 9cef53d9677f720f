/* HMAC, and stored keys that a hash or an HMAC derives. */
#include "pkcore_message.h"

/* Nothing that is barred from tags ever goes into KEY. The other two are erased before use, which
 * lifts the bar that a signature has left. */
enum { KEY = PK_SECRET, STATE, TURNED };
enum { MOST_SHIFT = 7 };

/* Writes the key, and notes in the device's stream where it is. */
static void put_key(pk_device* device, pk_sha sha, pk_number key) {
  size_t bytes = pk_length(device, key);
  pk_require_sha(device, sha);
  device->stream.sha = (uint8_t)sha;
  device->stream.key_slot = KEY;
  if (key.key != 0) {
    device->stream.key_slot = pk_put_secret(device, KEY, key, bytes);
  } else if (bytes > PK_SLOT_BYTES) {
    /* The engine does the same with a key that is longer than a block. */
    const pk_hasher hasher = pk_plain_hasher(sha, KEY);
    pk_feed(device, &hasher, 1, key, PK_WHOLE, 1);
    pk_flush(device);
    bytes = pk_digest_bytes(sha);
  } else if (pk_readable(device, key)) {
    pk_put_bytes(device, KEY, key.bytes, bytes);
  }
  device->stream.key_bytes = (uint16_t)bytes;
}

/* With that key. A stored one lies in its slot as a number, and so backwards. */
static pk_hasher keyed_hasher(const pk_device* device, int readable) {
  const pk_sha sha = (pk_sha)device->stream.sha;
  const int stored = device->stream.key_slot != KEY;
  pk_hasher hasher = pk_plain_hasher(sha, STATE);
  hasher.operations[PK_STARTS] = pk_with_sha(PK_OP_HMAC_START, sha);
  hasher.operations[PK_ENDS] = pk_with_sha(readable ? PK_OP_TAG_FINISH : PK_OP_HMAC_FINISH, sha);
  hasher.operations[PK_WHOLE] = pk_with_sha(readable ? PK_OP_TAG : PK_OP_HMAC, sha);
  hasher.headed = PK_WHOLE;
  hasher.head[stored] = device->stream.key_slot;
  *(stored ? &hasher.prime_bytes : &hasher.exp_bytes) = device->stream.key_bytes;
  if (readable) hasher.result = PK_DIGEST;
  return hasher;
}

/* A tag may be a session's key, so it is cleared once it has been read. */
static pk_status run_for_tag(pk_device* device, pk_number piece, unsigned ends, uint8_t* tag) {
  const pk_hasher hasher = keyed_hasher(device, 1);
  pk_feed(device, &hasher, 1, piece, ends, 0);
  if (device->call.error == PK_OK) {
    const size_t bytes = pk_digest_bytes((pk_sha)device->stream.sha);
    pk_output_bytes(device, PK_DIGEST, tag, bytes, bytes);
  }
  return pk_run(device);
}

pk_status pk_hmac(pk_device* device, pk_sha sha, pk_number key, pk_number message, uint8_t* tag) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  put_key(device, sha, key);
  if (message.length > PK_SLOT_BYTES) pk_append_erase(device, STATE);
  return run_for_tag(device, message, PK_WHOLE, tag);
}

/* ---- In pieces ---- */

static pk_status run_piece(pk_device* device, pk_number piece, unsigned ends) {
  const pk_hasher hasher = keyed_hasher(device, 1);
  pk_feed(device, &hasher, 1, piece, ends, 0);
  return pk_run_stream(device, PK_IN_HMAC);
}

pk_status pk_hmac_begin(pk_device* device, pk_sha sha, pk_number key) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  put_key(device, sha, key);
  pk_append_erase(device, STATE);
  return run_piece(device, pk_bytes(NULL, 0), PK_STARTS);
}

pk_status pk_hmac_update(pk_device* device, pk_number piece) {
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  pk_take_stream(device, PK_IN_HMAC, PK_IN_HMAC);
  return run_piece(device, piece, PK_MIDDLE);
}

pk_status pk_hmac_finish(pk_device* device, uint8_t* tag) {
  const pk_status status = pk_resume(device);
  if (status != PK_OK) return status;
  pk_take_stream(device, PK_IN_HMAC, PK_IN_HMAC);
  return run_for_tag(device, pk_bytes(NULL, 0), PK_ENDS, tag);
}

/* ---- Derived keys ---- */

/* Puts a stored key's bytes into TURNED in their own order. Reversing whole words leaves up to
 * three bytes of zeros ahead of them. */
static void turn(pk_device* device, pk_number key, size_t bytes) {
  const size_t padded = (bytes + 3) / 4 * 4;
  pk_append_erase(device, TURNED);
  pk_lengths(device, bytes, 0, 0);
  pk_append_copy(device, PK_OP_REVERSE, TURNED, pk_put_secret(device, TURNED, key, bytes));
  for (size_t left = 8 * (padded - bytes); left > 0;) {
    const size_t bits = left < MOST_SHIFT ? left : MOST_SHIFT;
    pk_lengths(device, padded, bits, 0);
    pk_append_copy(device, PK_OP_SHIFT, TURNED, TURNED);
    left -= bits;
  }
}

static pk_status derive(pk_device* device, pk_sha sha, pk_hasher* hasher, pk_number message,
                        unsigned index) {
  /* A copy of no bytes from KEY makes the erased slot write-only again. */
  pk_append_erase(device, STATE);
  pk_lengths(device, 0, 0, 0);
  pk_append_copy(device, PK_OP_SHIFT, STATE, KEY);
  if (message.key == 0) {
    pk_feed(device, hasher, 1, message, PK_WHOLE, 1);
  } else {
    turn(device, message, pk_length(device, message));
    hasher->message = TURNED;
    pk_absorb(device, hasher, pk_length(device, message), PK_WHOLE);
  }
  const uint8_t slot = pk_replace_key(device, index, pk_digest_bytes(sha));
  pk_lengths(device, pk_digest_bytes(sha), 0, 0);
  pk_append_copy(device, PK_OP_REVERSE, slot, STATE);
  return pk_run(device);
}

pk_status pk_hash_to_key(pk_device* device, pk_sha sha, pk_number message, unsigned index) {
  pk_hasher hasher = pk_plain_hasher(sha, STATE);
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_require_sha(device, sha);
  return derive(device, sha, &hasher, message, index);
}

pk_status pk_hmac_to_key(pk_device* device, pk_sha sha, pk_number key, pk_number message,
                         unsigned index) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  put_key(device, sha, key);
  pk_hasher hasher = keyed_hasher(device, 0);
  return derive(device, sha, &hasher, message, index);
}
