/* Ed25519 with a sealed key. The vault keeps the hashes, and takes every message twice. */
#include "pkcore_message.h"
#include "pkcore_vault.h"

enum { R = PK_HEAD + 1, S };

void pk_start_sealed_pass(pk_device* device, uint8_t handle, size_t dom_bytes, int second) {
  const pk_step step = {.operation = second ? PK_OP_SEALED_REWIND : PK_OP_SEALED_BEGIN,
                        .sources = {handle, 0, PK_HEAD}};
  pk_require(device, PK_CAPABILITIES_VAULT);
  pk_lengths(device, 0, dom_bytes, 0);
  if (second) {
    pk_append_seeded(device, step);
  } else {
    pk_append(device, &step);
  }
}

static void absorb(pk_device* device, uint8_t handle, size_t length) {
  uint8_t slot = PK_MESSAGE;
  do {
    const size_t part = length < PK_SLOT_BYTES ? length : PK_SLOT_BYTES;
    pk_lengths(device, part, 0, 0);
    pk_append(device, &(pk_step){.operation = PK_OP_SEALED_ABSORB, .sources = {handle, slot++}});
    length -= part;
  } while (length > 0);
}

void pk_feed_sealed(pk_device* device, uint8_t handle, pk_number piece, int prehash) {
  if (prehash) {
    pk_prehash(device, piece);
    absorb(device, handle, PK_MAX_DIGEST_BYTES);
    return;
  }
  while (pk_readable(device, piece)) {
    const size_t part = piece.length < PK_HELD_BYTES ? piece.length : PK_HELD_BYTES;
    pk_put_bytes(device, PK_MESSAGE, piece.bytes, part);
    absorb(device, handle, part);
    if (part == piece.length) return;
    pk_flush(device);
    piece = pk_bytes(piece.bytes + part, piece.length - part);
  }
}

pk_status pk_finish_sealed(pk_device* device, uint8_t handle, uint8_t* signature) {
  pk_lengths(device, PK_25519_BYTES, 0, 0);
  pk_append_seeded(device, (pk_step){.operation = PK_OP_SEALED_FINISH,
                                     .result = R,
                                     .result_y = S,
                                     .sources = {handle},
                                     .meaning = PK_MESSAGE_CHANGED});
  pk_expect_receipt(device, handle, 0);
  pk_output_bytes(device, R, signature, PK_25519_BYTES, 0);
  if (signature != NULL) pk_output_bytes(device, S, signature + PK_25519_BYTES, PK_25519_BYTES, 0);
  return pk_run(device);
}
