/* Inside the driver: how a call writes its operands and its program.
 *
 * A call is pk_begin, any of the others, and pk_run. The first error sticks, stops all further
 * writing, and is pk_run's result. Nothing here branches on a number's bytes, except to refuse it.
 */
#ifndef PKCORE_PROGRAM_H
#define PKCORE_PROGRAM_H

#include "pkcore.h"
#include "pkcore_registers.h"

/* Slots below PK_SPARE_KEY are readable, and each call may use them as it likes. So it may the five
 * from PK_SECRET on, which are write-only. The rest hold the stored keys. A key is replaced in a
 * spare slot, which then trades places with the key's own. */
enum { PK_SPARE_KEY = 14, PK_SECRET = 15, PK_FIRST_KEY = 20, PK_SLOT_BYTES = 512 };

/* As a source, PK_SMALL + i is the number i. As a result, PK_DROP is no slot. */
enum { PK_SMALL = 0x80, PK_DROP = 0x80 };

typedef struct {
  uint8_t operation, result, result_y;
  uint8_t sources[9];
  uint8_t expect;  /* 0, or a PK_EXPECT_... */
  uint8_t meaning; /* the pk_status of a result that is not as expected */
  uint8_t also;    /* a refusal that means the same, or PK_OK for none */
} pk_step;

pk_status pk_begin(pk_device* device);
/* The same, but the secret stream stays open. */
pk_status pk_resume(pk_device* device);
/* Its two halves, for a call that may not need the hardware at all. */
pk_status pk_enter(pk_device* device);
void pk_wake(pk_device* device);
void pk_fail(pk_device* device, pk_status error);
int pk_has(const pk_device* device, unsigned capability);
/* Else PK_UNSUPPORTED. */
void pk_require(pk_device* device, unsigned capability);

/* Else PK_UNSUPPORTED, or PK_BAD_INPUT if `sha` names no hash. */
static inline void pk_require_sha(pk_device* device, pk_sha sha) {
  pk_require(device, PK_CAPABILITIES_SHA2);
  if ((unsigned)sha > PK_SHA512) pk_fail(device, PK_BAD_INPUT);
}

static inline uint8_t pk_with_sha(unsigned operation, pk_sha sha) {
  return (uint8_t)(operation + 8u * sha);
}

int pk_fits(pk_number number, size_t bits);
/* A stored key's too. */
size_t pk_length(const pk_device* device, pk_number number);
/* Writes a number, padded to `bytes`. One that does not fit is PK_OUT_OF_RANGE. */
void pk_put(pk_device* device, unsigned slot, pk_number number, size_t bytes);
/* The same into a write-only slot, unless it is a stored key. Returns the slot that has it. */
uint8_t pk_put_secret(pk_device* device, unsigned slot, pk_number number, size_t bytes);
/* Whether the call has not failed, and these are bytes that the driver may read. */
int pk_readable(pk_device* device, pk_number string);
/* Writes a byte string in its own order. It may go on into the next slots. */
void pk_put_bytes(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length);
void pk_draw(pk_device* device, uint8_t* bytes, size_t length);
/* At most PK_MAX_CURVE_BYTES + 8 of them. */
void pk_put_random(pk_device* device, unsigned slot, size_t bytes);

/* For the steps that follow. */
void pk_lengths(pk_device* device, size_t modulus, size_t exponent, size_t primes);
void pk_append(pk_device* device, const pk_step* step);
/* The same for PK_OP_NONCE. While the program ends in PK_BAD_NONCE, it runs again for the next. */
void pk_append_nonce(pk_device* device, const pk_step* step);
void pk_append_erase(pk_device* device, uint8_t slot);
/* A step from slot to slot, PK_OP_SHIFT or PK_OP_REVERSE. */
void pk_append_copy(pk_device* device, uint8_t operation, uint8_t to, uint8_t from);
/* Appends a step that erases a free slot, and returns that slot. If the call succeeds, it becomes
 * stored key `index`, of `bytes` bytes. */
uint8_t pk_replace_key(pk_device* device, unsigned index, size_t bytes);

/* On success `bytes` gets the slot's low `length` bytes. However the call ends, `wipe` bytes of the
 * slot are then cleared. */
void pk_output(pk_device* device, unsigned slot, uint8_t* bytes, size_t length, size_t wipe);
/* The same for a byte string in its own order. */
void pk_output_bytes(pk_device* device, unsigned slot, uint8_t* bytes, size_t length, size_t wipe);
/* On success *stage becomes `next`. */
void pk_output_stage(pk_device* device, uint8_t* stage, uint8_t next);
/* Runs the steps so far and waits, so that the call may go on with another program. Outputs and a
 * new key belong to the last. */
void pk_flush(pk_device* device);
pk_status pk_run(pk_device* device);

#endif
