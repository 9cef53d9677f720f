/* Inside the driver: how a call writes its operands and its program.
 *
 * A call is pk_begin, any of the others, and pk_run. The first error sticks, stops all further
 * writing, and is pk_run's result. Nothing here branches on a secret's bytes, except to refuse it.
 */
#ifndef PKCORE_PROGRAM_H
#define PKCORE_PROGRAM_H

#include "pkcore.h"
#include "pkcore_registers.h"

/* A call of a PK_INLINE function would copy structures, which costs more than its body. PK_APART
 * keeps a rare path out of a common one, which then saves fewer registers and fills less cache. */
#ifdef __GNUC__
#define PK_INLINE static inline __attribute__((always_inline))
#define PK_APART static __attribute__((noinline))
#else
#define PK_INLINE static inline
#define PK_APART static
#endif

/* Marks a yes or no that follows from a secret, and that the call's status tells anyway. For
 * `make constant-time` it names a function, which lets Valgrind accept a branch on that one bit. */
#ifdef PK_VERDICT
int PK_VERDICT(int verdict);
#else
#define PK_VERDICT(verdict) (verdict)
#endif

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

PK_INLINE void pk_fail(pk_device* device, pk_status error) {
  if (device->call.error == PK_OK) device->call.error = error;
}

PK_INLINE int pk_has(const pk_device* device, unsigned capability) {
  return (device->capabilities >> capability & 1) != 0;
}

PK_INLINE void pk_require(pk_device* device, unsigned capability) {
  if (!pk_has(device, capability)) pk_fail(device, PK_UNSUPPORTED);
}

/* Else PK_UNSUPPORTED, or PK_BAD_INPUT if `sha` names no hash. */
static inline void pk_require_sha(pk_device* device, pk_sha sha) {
  pk_require(device, PK_CAPABILITIES_SHA2);
  if ((unsigned)sha > PK_SHA512) pk_fail(device, PK_BAD_INPUT);
}

static inline uint8_t pk_with_sha(unsigned operation, pk_sha sha) {
  return (uint8_t)(operation + 8u * sha);
}

uint32_t pk_read_register(const pk_device* device, uint32_t offset);

/* ---- Operands ---- */

static inline void pk_copy(uint8_t* to, const uint8_t* from, size_t length) {
  for (size_t i = 0; i < length; ++i) to[i] = from[i];
}

/* The first byte is the lowest. */
PK_INLINE uint32_t pk_word(const uint8_t* bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

int pk_number_fits(const uint8_t* bytes, size_t length, size_t bits);
PK_INLINE int pk_fits(pk_number number, size_t bits) {
  return number.length <= bits / 8 || pk_number_fits(number.bytes, number.length, bits);
}

/* A stored key's too. */
PK_INLINE size_t pk_length(const pk_device* device, pk_number number) {
  if (number.key == 0) return number.length;
  return number.key <= PK_KEYS ? device->key_bytes[number.key - 1] : 0;
}

/* Whether the call has not failed, and these are bytes that the driver may read. */
PK_INLINE int pk_readable(pk_device* device, pk_number string) {
  if (string.key != 0) pk_fail(device, PK_WRITE_ONLY);
  if (string.bytes == NULL && string.length > 0) pk_fail(device, PK_BAD_INPUT);
  return device->call.error == PK_OK;
}

/* Writes a number, with zeros up to `padded` bytes. One that does not fit is PK_OUT_OF_RANGE. */
void pk_put_number(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length,
                   size_t padded);
/* The same for a public number, unless the slot has it from an earlier call. The slot is below
 * PK_KEPT_SLOTS, and only slot 0 takes more than PK_MAX_CURVE_BYTES. */
void pk_put_kept(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length,
                 size_t padded);

/* For a call that prepares. It sends its own numbers again. */
PK_INLINE void pk_start_keeping(pk_device* device) {
  device->kept.enabled = 1;
  device->kept.slots = 0;
}

PK_INLINE void pk_put(pk_device* device, unsigned slot, pk_number number, size_t padded) {
  if (number.key != 0) pk_fail(device, PK_WRITE_ONLY);
  pk_put_number(device, slot, number.bytes, number.length, padded);
}

/* The slot of a pk_number's stored key, which must have from 1 to `bytes` bytes. */
uint8_t pk_key_slot(pk_device* device, unsigned key, size_t bytes);

/* pk_put into a write-only slot, unless it is a stored key. Returns the slot that has it. */
PK_INLINE uint8_t pk_put_secret(pk_device* device, unsigned slot, pk_number number, size_t padded) {
  if (number.key != 0) return pk_key_slot(device, number.key, padded);
  pk_put_number(device, slot, number.bytes, number.length, padded);
  return (uint8_t)slot;
}

/* Writes a byte string in its own order. It may go on into the next slots. */
void pk_put_bytes(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length);
void pk_draw(pk_device* device, uint8_t* bytes, size_t length);
/* At most PK_MAX_CURVE_BYTES + 8 of them, into a slot from PK_KEPT_SLOTS on. */
void pk_put_random(pk_device* device, unsigned slot, size_t bytes);

/* ---- Steps ---- */

/* For the steps that follow. */
PK_INLINE void pk_lengths(pk_device* device, size_t modulus, size_t exponent, size_t primes) {
  device->call.lengths = (uint32_t)modulus << PK_LENGTH_MOD | (uint32_t)exponent << PK_LENGTH_EXP |
                         (uint32_t)primes << PK_LENGTH_PRIME;
}

PK_INLINE uint32_t pk_group(const pk_step* step) {
  return (uint32_t)(step->operation >> 5) << PK_STEP_GROUP;
}

void pk_append_words(pk_device* device, uint32_t first, uint32_t group, uint32_t third,
                     uint32_t fourth, uint8_t meaning);

/* Most steps are constants, which the compiler packs. */
PK_INLINE void pk_append(pk_device* device, const pk_step* step) {
  const uint32_t first =
      (step->operation & 31u) << PK_STEP_OPERATION | (uint32_t)step->expect << PK_STEP_EXPECT |
      (uint32_t)step->result << PK_STEP_RESULT | (uint32_t)step->result_y << PK_STEP_RESULT_Y |
      (uint32_t)step->sources[8] << PK_STEP_SOURCE_8;
  pk_append_words(device, first, pk_group(step), pk_word(step->sources), pk_word(step->sources + 4),
                  (uint8_t)(step->also << 5 | step->meaning));
}

/* The same for PK_OP_NONCE. While the program ends in PK_BAD_NONCE, it runs again for the next. */
PK_INLINE void pk_append_nonce(pk_device* device, const pk_step* step) {
  device->call.nonce_step = device->call.steps;
  device->call.nonce_tries = 0;
  device->call.nonce_word = device->call.lengths | pk_group(step);
  pk_append(device, step);
}

void pk_append_erase(pk_device* device, uint8_t slot);
/* A step from slot to slot, PK_OP_SHIFT or PK_OP_REVERSE. */
void pk_append_copy(pk_device* device, uint8_t operation, uint8_t to, uint8_t from);
/* Appends a step that erases a free slot, and returns that slot. If the call succeeds, it becomes
 * stored key `index`, of `bytes` bytes. */
uint8_t pk_replace_key(pk_device* device, unsigned index, size_t bytes);

/* ---- Results ---- */

void pk_add_output(pk_device* device, unsigned slot, uint8_t* bytes, size_t length, size_t wipe,
                   uint8_t in_order);

/* On success `bytes` gets the slot's low `length` bytes, at most a slot's. However the call ends,
 * `wipe` bytes of the slot are then cleared. */
PK_INLINE void pk_output(pk_device* device, unsigned slot, uint8_t* bytes, size_t length,
                         size_t wipe) {
  pk_add_output(device, slot, bytes, length, wipe, 0);
}

/* The same for a byte string in its own order. */
PK_INLINE void pk_output_bytes(pk_device* device, unsigned slot, uint8_t* bytes, size_t length,
                               size_t wipe) {
  pk_add_output(device, slot, bytes, length, wipe, 1);
}

/* On success *stage becomes `next`. */
void pk_output_stage(pk_device* device, uint8_t* stage, uint8_t next);
/* Runs the steps so far and waits, so that the call may go on with another program. Outputs and a
 * new key belong to the last. */
void pk_flush(pk_device* device);
pk_status pk_run(pk_device* device);

#endif
