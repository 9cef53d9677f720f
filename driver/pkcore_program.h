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
void pk_fail(pk_device* device, pk_status error);
int pk_has(const pk_device* device, unsigned capability);

int pk_fits(pk_number number, size_t bits);
/* A stored key's too. */
size_t pk_length(const pk_device* device, pk_number number);
/* Writes a number, padded to `bytes`. One that does not fit is PK_OUT_OF_RANGE. */
void pk_put(pk_device* device, unsigned slot, pk_number number, size_t bytes);
/* The same into a write-only slot, unless it is a stored key. Returns the slot that has it. */
uint8_t pk_put_secret(pk_device* device, unsigned slot, pk_number number, size_t bytes);
/* At most PK_MAX_CURVE_BYTES + 8 of them. */
void pk_put_random(pk_device* device, unsigned slot, size_t bytes);

/* For the steps that follow. */
void pk_lengths(pk_device* device, size_t modulus, size_t exponent, size_t primes);
void pk_append(pk_device* device, const pk_step* step);
/* Appends a step that erases a free slot, and returns that slot. If the call succeeds, it becomes
 * stored key `index`, of `bytes` bytes. */
uint8_t pk_replace_key(pk_device* device, unsigned index, size_t bytes);

/* On success `bytes` gets the slot's low `length` bytes. However the call ends, `wipe` bytes of the
 * slot are then cleared. */
void pk_output(pk_device* device, unsigned slot, uint8_t* bytes, size_t length, size_t wipe);
pk_status pk_run(pk_device* device);

#endif
