/* Inside the driver: how a message of any length goes through the hash engine. */
#ifndef PKCORE_MESSAGE_H
#define PKCORE_MESSAGE_H

#include "pkcore_program.h"

/* The readable slots. A program takes PK_HELD_BYTES of the message, from slot 0 on. */
enum { PK_MESSAGE, PK_HEAD = PK_ED25519_HELD_BYTES / PK_SLOT_BYTES, PK_DIGEST = 12 };
enum { PK_HELD_BYTES = PK_ED25519_HELD_BYTES };

/* Which ends of its message a piece has. */
enum { PK_MIDDLE, PK_STARTS, PK_ENDS, PK_WHOLE };

/* Of the device's secret stream. */
enum { PK_CLOSED, PK_IN_HMAC, PK_IN_FIRST_PASS, PK_IN_SECOND_PASS };

/* One hash, as the steps see it. */
typedef struct {
  uint8_t operations[4]; /* for a step with those ends */
  uint8_t headed;        /* the ends at which a step takes the head */
  uint8_t head[4];       /* sources 2 to 5 */
  uint16_t exp_bytes, prime_bytes;
  uint8_t message, from, state, result; /* slots; `from` has the state before the start */
} pk_hasher;

/* Without a head, and from a fresh state. The digest replaces the state. */
pk_hasher pk_plain_hasher(pk_sha sha, uint8_t state);

/* Appends the steps for `length` bytes that are in the slots already. */
void pk_absorb(pk_device* device, const pk_hasher* hasher, size_t length, unsigned ends);
/* Writes each part of the piece once, and all the hashers absorb it. It runs every program but the
 * last. The slots of a secret piece are cleared after each. */
void pk_feed(pk_device* device, const pk_hasher* hashers, unsigned count, pk_number piece,
             unsigned ends, int secret);

/* SHA-512 of the message, into slot PK_MESSAGE. */
void pk_prehash(pk_device* device, pk_number message);

/* Closes the secret stream, and returns the stage that it had. Fails the call with PK_NO_STREAM
 * unless that is from `first` to `last`. */
uint8_t pk_take_stream(pk_device* device, uint8_t first, uint8_t last);
/* Runs the call, after which the stream is at `stage` if it succeeds. */
pk_status pk_run_stream(pk_device* device, uint8_t stage);

#endif
