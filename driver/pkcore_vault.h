/* Inside the driver: what the calls with blinding or a sealed key share. */
#ifndef PKCORE_VAULT_H
#define PKCORE_VAULT_H

#include "pkcore_program.h"

/* The driver's random bytes go into a slot that no such call reads otherwise. */
enum { PK_SEED = 11, PK_SEED_BYTES = 32 };

PK_INLINE int pk_is_sealed(pk_number key) { return key.key >= PK_FIRST_SEALED; }

/* As a source. `option` is a PK_USE_... or a pk_sha. */
PK_INLINE uint8_t pk_handle(pk_number key, unsigned option) {
  return (uint8_t)(PK_SMALL + (key.key - PK_FIRST_SEALED) % 16 + (option << PK_HANDLE_USE));
}

/* Else PK_UNSUPPORTED, or PK_BAD_INPUT if the vault has no such place. */
void pk_require_sealed_index(pk_device* device, unsigned index);

/* Writes the random bytes, and appends a step of the vault with them as source 8. */
void pk_append_seeded(pk_device* device, pk_step step);

/* With blinding on, the next step of the Montgomery engine is blinded. */
PK_INLINE void pk_append_blind(pk_device* device) {
  if (device->blinding) pk_append_seeded(device, (pk_step){.operation = PK_OP_BLIND});
}

/* A signature's receipt is the exclusive or of these words, the lengths and the call's outputs. A
 * call that does not get that one is PK_FAULT. */
void pk_expect_receipt(pk_device* device, uint8_t handle, uint32_t words);
/* The exclusive or of the words of a byte string; or of a number, shifted right by up to 7 bits. */
uint32_t pk_fold_bytes(const uint8_t* bytes, size_t length);
uint32_t pk_fold_number(const uint8_t* bytes, size_t length, unsigned shift);
/* Once the outputs are read. If it returns 0, it has cleared them. */
int pk_has_receipt(pk_device* device);

/* pkcore_ecc.c: pk_begin, and the curve in slots 0 to 5 as p, a, b, n and G, with the lengths. */
pk_status pk_begin_curve(pk_device* device, const pk_curve* curve, size_t* bytes);

/* pkcore_sealed_ed25519.c: the stages of a signature, once dom is in slot PK_HEAD. */
void pk_start_sealed_pass(pk_device* device, uint8_t handle, size_t dom_bytes, int second);
void pk_feed_sealed(pk_device* device, uint8_t handle, pk_number piece, int prehash);
pk_status pk_finish_sealed(pk_device* device, uint8_t handle, uint8_t* signature);

#endif
