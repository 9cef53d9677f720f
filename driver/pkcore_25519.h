/* Inside the driver: what X25519 and Ed25519 share. */
#ifndef PKCORE_25519_H
#define PKCORE_25519_H

#include "pkcore_vault.h"

/* pk_begin, on hardware that has the curve. */
pk_status pk_begin_25519(pk_device* device);

/* Writes 32 bytes, and refuses any other length. */
PK_INLINE void pk_put_25519(pk_device* device, unsigned slot, pk_number string) {
  if (pk_readable(device, string) && string.length != PK_25519_BYTES) pk_fail(device, PK_BAD_INPUT);
  pk_put_bytes(device, slot, string.bytes, PK_25519_BYTES);
}

/* The same into PK_SECRET, unless it is a stored key, which lies in its slot backwards. Returns the
 * slot that has it. */
PK_INLINE uint8_t pk_put_25519_key(pk_device* device, pk_number key) {
  if (key.key == 0) {
    pk_put_25519(device, PK_SECRET, key);
    return PK_SECRET;
  }
  if (!pk_is_sealed(key) && pk_length(device, key) != PK_25519_BYTES) pk_fail(device, PK_BAD_INPUT);
  return pk_key_slot(device, key.key, PK_25519_BYTES);
}

/* The same in its own order. A stored key is turned round into a slot of its own, as it may be
 * barred. */
PK_INLINE uint8_t pk_put_25519_string(pk_device* device, pk_number key) {
  const uint8_t slot = pk_put_25519_key(device, key);
  if (key.key == 0) return slot;
  pk_lengths(device, PK_25519_BYTES, 0, 0);
  pk_append_copy(device, PK_OP_REVERSE, PK_SECRET + 1, slot);
  return PK_SECRET + 1;
}

/* Of a key that is sealed for that PK_USE_.... */
pk_status pk_run_for_sealed_25519(pk_device* device, pk_number key, unsigned use,
                                  uint8_t* public_key);

/* Draws a key into PK_SECRET and `key`. */
void pk_draw_25519_key(pk_device* device, uint8_t* key);
/* Draws a key into PK_SECRET, which becomes stored key `index` too. */
void pk_draw_stored_25519_key(pk_device* device, unsigned index);

/* Appends a step of the Montgomery engine. */
PK_INLINE void pk_append_25519(pk_device* device, const pk_step* step) {
  pk_lengths(device, PK_25519_BYTES, 0, 0);
  pk_append(device, step);
}

/* The same for one on a secret. */
PK_INLINE void pk_append_secret_25519(pk_device* device, const pk_step* step) {
  pk_append_blind(device);
  pk_append_25519(device, step);
}

#endif
