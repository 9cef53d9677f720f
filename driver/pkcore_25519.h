/* Inside the driver: what X25519 and Ed25519 share. */
#ifndef PKCORE_25519_H
#define PKCORE_25519_H

#include "pkcore_program.h"

/* pk_begin, on hardware that has the curve. */
pk_status pk_begin_25519(pk_device* device);
/* Writes 32 bytes, and refuses any other length. */
void pk_put_25519(pk_device* device, unsigned slot, pk_number string);
/* The same into PK_SECRET, unless it is a stored key, which lies in its slot backwards. Returns the
 * slot that has it. */
uint8_t pk_put_25519_key(pk_device* device, pk_number key);
/* Draws a key into PK_SECRET and `key`. */
void pk_draw_25519_key(pk_device* device, uint8_t* key);
/* Draws a key into PK_SECRET, which becomes stored key `index` too. */
void pk_draw_stored_25519_key(pk_device* device, unsigned index);
/* Appends a step of the Montgomery engine. */
void pk_append_25519(pk_device* device, const pk_step* step);

#endif
