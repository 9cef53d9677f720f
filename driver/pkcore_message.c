/* Cuts a message into programs and steps. */
#include "pkcore_message.h"

pk_hasher pk_plain_hasher(pk_sha sha, uint8_t state) {
  const uint8_t update = pk_with_sha(PK_OP_HASH_UPDATE, sha);
  return (pk_hasher){.operations = {update, update, pk_with_sha(PK_OP_HASH_FINISH, sha),
                                    pk_with_sha(PK_OP_HASH, sha)},
                     .head = {PK_SMALL, PK_SMALL, PK_SMALL, PK_SMALL},
                     .message = PK_MESSAGE,
                     .from = PK_SMALL,
                     .state = state,
                     .result = state};
}

/* A step that has no head takes two slots of the message, the first in the head's place. */
void pk_absorb(pk_device* device, const pk_hasher* hasher, size_t length, unsigned ends) {
  uint8_t slot = hasher->message;
  do {
    unsigned own = length > PK_SLOT_BYTES + PK_SLOT_BYTES ? ends & PK_STARTS : ends;
    pk_step step = {
        .sources = {own & PK_STARTS ? hasher->from : hasher->state, 0, PK_SMALL, PK_SMALL}};
    const size_t front = length > PK_SLOT_BYTES && !(own & hasher->headed) ? PK_SLOT_BYTES : 0;
    const size_t back = length - front < PK_SLOT_BYTES ? length - front : PK_SLOT_BYTES;
    length -= front + back;
    if (length > 0) own &= PK_STARTS;

    if (front > 0) step.sources[2] = slot++;
    step.sources[1] = slot++;
    if (own & hasher->headed) {
      pk_copy(step.sources + 2, hasher->head, sizeof hasher->head);
      pk_lengths(device, back, hasher->exp_bytes, hasher->prime_bytes);
    } else {
      pk_lengths(device, back, front, 0);
    }
    step.operation = hasher->operations[own];
    step.result = own & PK_ENDS ? hasher->result : hasher->state;
    pk_append(device, &step);
    ends &= PK_ENDS;
  } while (length > 0);
}

void pk_feed(pk_device* device, const pk_hasher* hashers, unsigned count, pk_number piece,
             unsigned ends, int secret) {
  while (pk_readable(device, piece)) {
    const int last = piece.length <= PK_HELD_BYTES;
    const size_t part = last ? piece.length : PK_HELD_BYTES;
    pk_put_bytes(device, PK_MESSAGE, piece.bytes, part);
    if (secret) device->call.secret_bytes = (uint16_t)part;
    for (unsigned i = 0; i < count; ++i) {
      pk_absorb(device, &hashers[i], part, last ? ends : ends & PK_STARTS);
    }
    if (last) return;
    pk_flush(device);
    piece = pk_bytes(piece.bytes + part, piece.length - part);
    ends &= PK_ENDS;
  }
}

void pk_prehash(pk_device* device, pk_number message) {
  pk_hasher hasher = pk_plain_hasher(PK_SHA512, PK_DIGEST);
  hasher.result = PK_MESSAGE;
  pk_feed(device, &hasher, 1, message, PK_WHOLE, 0);
}

uint8_t pk_take_stream(pk_device* device, uint8_t first, uint8_t last) {
  const uint8_t stage = device->stream.stage;
  device->stream.stage = PK_CLOSED;
  if (stage < first || stage > last) pk_fail(device, PK_NO_STREAM);
  return stage;
}

pk_status pk_run_stream(pk_device* device, uint8_t stage) {
  pk_output_stage(device, &device->stream.stage, stage);
  return pk_run(device);
}
