/* Everything that touches the registers: starting calls, finishing them, and stored keys. */
#include "pkcore_vault.h"
#include "pkcore_words.h"

/* An abort takes three cycles, and a read at least as many. */
enum { ABORT_POLLS = 16 };
enum { P521_BYTES = 66 };
enum { LAST_NONCE = 15 };
enum { PROGRAM_CYCLES, ENGINE_CYCLES, NONCE_CYCLES, CHECK_CYCLES, COUNTERS };

uint32_t pk_mapped_read(void* context, uint32_t offset) {
  return ((volatile uint32_t*)context)[offset / 4];
}

void pk_mapped_write(void* context, uint32_t offset, uint32_t value) {
  ((volatile uint32_t*)context)[offset / 4] = value;
}

PK_INLINE uint32_t slot_offset(unsigned slot) { return PK_REG_SLOTS + PK_SLOT_BYTES * slot; }

const char* pk_status_name(pk_status status) {
  static const char* const names[] = {
      "ok",          "out_of_range",    "not_on_curve",  "not_in_subgroup", "bad_modulus",
      "unsupported", "bad_input",       "bad_signature", "bad_nonce",       "write_only",
      "no_random",   "pending",         "busy",          "aborted",         "timeout",
      "no_device",   "message_changed", "no_stream",     "sealed",          "no_entropy",
      "fault",       "locked"};
  return (unsigned)status <= PK_LOCKED ? names[status] : "unknown";
}

uint32_t pk_read_register(const pk_device* device, uint32_t offset) { return get(device, offset); }

/* ---- Writing a call ---- */

COMMON pk_status pk_enter(pk_device* device) {
  if (!device->ready || device->pending) {
    device->deferred = 0;
    return device->ready ? PK_BUSY : PK_NO_DEVICE;
  }
  /* The rest is written before it is read. */
  device->call.error = PK_OK;
  device->call.steps = device->call.outputs = device->call.key = device->call.started = 0;
  device->call.has_receipt = device->call.secret_slot = 0;
  device->call.secret_bytes = 0;
  device->call.stage = NULL;
  device->call.infinity = NULL;
  device->call.lengths = device->call.nonce_word = 0;
  device->call.earlier_cycles[PROGRAM_CYCLES] = device->call.earlier_cycles[ENGINE_CYCLES] = 0;
  device->call.earlier_cycles[NONCE_CYCLES] = device->call.earlier_cycles[CHECK_CYCLES] = 0;
  return PK_OK;
}

COMMON void pk_wake(pk_device* device) {
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ACKNOWLEDGE));
  set(device, PK_REG_WRITE_ONLY, ~(BIT(PK_SPARE_KEY) - 1));
}

COMMON pk_status pk_resume(pk_device* device) {
  const pk_status status = pk_enter(device);
  if (status == PK_OK) pk_wake(device);
  return status;
}

COMMON pk_status pk_begin(pk_device* device) {
  const pk_status status = pk_resume(device);
  if (status == PK_OK) device->stream.stage = 0;
  return status;
}

int pk_number_fits(const uint8_t* bytes, size_t length, size_t bits) {
  if (length <= bits / 8) return 1;
  const size_t top = length - 1 - bits / 8;
  uint32_t excess = (uint32_t)bytes[top] >> bits % 8;
  for (size_t i = 0; i < top; ++i) excess |= bytes[i];
  return PK_VERDICT(excess == 0);
}

/* These bytes, from that slot on, no longer hold a kept number. */
PK_INLINE void overwrite(pk_device* device, unsigned slot, size_t length) {
  const uint32_t slots = length > PK_SLOT_BYTES ? ~(uint32_t)0 : 1;
  if (slot < PK_KEPT_SLOTS) device->kept.slots &= (uint8_t) ~(slots << slot);
}

COMMON void pk_put_bytes(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length) {
  if (device->call.error != PK_OK) return;
  overwrite(device, slot, length);
  write_bytes(device, slot_offset(slot), bytes, length);
}

/* It has leading zeros, or is refused. */
PK_APART void put_long_number(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length,
                              size_t padded) {
  if (padded > PK_SLOT_BYTES || !pk_number_fits(bytes, length, 8 * padded)) {
    device->call.error = PK_OUT_OF_RANGE;
  } else {
    write_number(device, slot_offset(slot), bytes + length - padded, padded, padded);
  }
}

COMMON void pk_put_number(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length,
                          size_t padded) {
  if (!pk_readable(device, pk_bytes(bytes, length))) return;
  overwrite(device, slot, 1);
  if (length > padded || padded > PK_SLOT_BYTES) {
    put_long_number(device, slot, bytes, length, padded);
  } else {
    write_number(device, slot_offset(slot), bytes, length, padded);
  }
}

PK_INLINE uint32_t* kept_copy(pk_device* device, unsigned slot) {
  return device->kept.words + PK_MAX_CURVE_BYTES / 4 * slot;
}

PK_INLINE uint32_t kept_lengths(size_t length, size_t padded) {
  return (uint32_t)(length << 16 | padded);
}

PK_APART void put_and_keep(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length,
                           size_t padded) {
  pk_put_number(device, slot, bytes, length, padded);
  if (!device->kept.enabled || device->call.error != PK_OK || length > padded) return;
  /* A modulus's copy takes the room of all the others. */
  if (length > PK_MAX_CURVE_BYTES || device->kept.lengths[0] >> 16 > PK_MAX_CURVE_BYTES) {
    device->kept.slots = 0;
    device->kept.lengths[0] = 0;
  }
  pk_copy((uint8_t*)kept_copy(device, slot), bytes, length);
  device->kept.lengths[slot] = kept_lengths(length, padded);
  device->kept.slots |= (uint8_t)BIT(slot);
  device->kept.p256 = 0;
}

void pk_put_kept(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length,
                 size_t padded) {
  if (!(device->kept.slots & BIT(slot)) || bytes == NULL || length > padded ||
      device->kept.lengths[slot] != kept_lengths(length, padded) ||
      !is_same(bytes, kept_copy(device, slot), length)) {
    put_and_keep(device, slot, bytes, length, padded);
  }
}

uint8_t pk_key_slot(pk_device* device, unsigned key, size_t bytes) {
  const size_t length = key <= PK_KEYS ? device->key_bytes[key - 1] : 0;
  if (length == 0) {
    pk_fail(device, key < PK_FIRST_SEALED ? PK_BAD_INPUT : PK_SEALED);
    return PK_SMALL;
  }
  if (length > bytes) pk_fail(device, PK_OUT_OF_RANGE);
  return device->key_slot[key - 1];
}

PK_INLINE int draw(pk_device* device, uint8_t* bytes, size_t length) {
  const pk_platform* platform = &device->platform;
  if (platform->random != NULL && platform->random(platform->context, bytes, length) == 0) return 1;
  device->call.error = PK_NO_RANDOM;
  return 0;
}

void pk_draw(pk_device* device, uint8_t* bytes, size_t length) {
  if (pk_readable(device, pk_bytes(bytes, length))) draw(device, bytes, length);
}

void pk_put_random(pk_device* device, unsigned slot, size_t bytes) {
  uint32_t random[(PK_MAX_CURVE_BYTES + 8) / 4];
  if (device->call.error != PK_OK) return;
  if (draw(device, (uint8_t*)random, bytes)) {
    write_number(device, slot_offset(slot), (const uint8_t*)random, bytes, bytes);
  }
  wipe_words(random, (bytes + 3) / 4);
}

PK_INLINE uint32_t step_offset(unsigned step) { return PK_REG_PROGRAM + 16 * step; }

PK_APART void write_any_step(const pk_device* device, uint32_t at, uint32_t held, uint32_t second,
                             uint32_t third, uint32_t fourth) {
  if (at != PK_REG_PROGRAM) set(device, at - 16, held);
  set(device, at + 4, second);
  set(device, at + 8, third);
  set(device, at + 12, fourth);
}

/* A step's first word is held back until it is known whether the step is the last. */
COMMON void pk_append_words(pk_device* device, uint32_t first, uint32_t group, uint32_t third,
                            uint32_t fourth, uint8_t meaning) {
  if (device->call.error != PK_OK) return;
  const unsigned index = device->call.steps++;
  const uint32_t held = device->call.held_word, second = device->call.lengths | group;
  const unsigned x = first >> PK_STEP_RESULT & 0xff, y = first >> PK_STEP_RESULT_Y & 0xff;
  device->call.held_word = first;
  device->call.meaning[index] = meaning;
  overwrite(device, x, 1);
  /* A step without a second result says 0 for it, and none has one in that slot. */
  if (y != 0) overwrite(device, y, 1);
  if (device->mapped == NULL) {
    write_any_step(device, step_offset(index), held, second, third, fourth);
    return;
  }
  volatile uint32_t* step = device->mapped + step_offset(index) / 4;
  if (index > 0) step[-4] = held;
  step[1] = second;
  step[2] = third;
  step[3] = fourth;
}

void pk_append_erase(pk_device* device, uint8_t slot) {
  pk_append(device, &(pk_step){.operation = PK_OP_ERASE, .result = slot});
}

void pk_append_copy(pk_device* device, uint8_t operation, uint8_t to, uint8_t from) {
  pk_append(device, &(pk_step){.operation = operation, .result = to, .sources = {0, from}});
}

COMMON void pk_add_output(pk_device* device, unsigned slot, uint8_t* bytes, size_t length,
                          size_t wipe, uint8_t in_order) {
  if (bytes == NULL) pk_fail(device, PK_BAD_INPUT);
  const unsigned index = device->call.outputs++;
  device->call.output[index].bytes = bytes;
  device->call.output[index].length = length;
  device->call.output[index].wipe = (uint16_t)(wipe < PK_SLOT_BYTES ? wipe : PK_SLOT_BYTES);
  device->call.output[index].slot = (uint8_t)slot;
  device->call.output[index].in_order = in_order;
}

void pk_output_stage(pk_device* device, uint8_t* stage, uint8_t next) {
  device->call.stage = stage;
  device->call.next_stage = next;
}

/* ---- Finishing a call ---- */

static uint32_t cycles(const pk_device* device, unsigned counter) {
  static const uint32_t offsets[COUNTERS] = {PK_REG_CYCLES, PK_REG_ENGINE_CYCLES,
                                             PK_REG_NONCE_CYCLES, PK_REG_CHECK_CYCLES};
  const int counts =
      device->call.started && (counter < NONCE_CYCLES || pk_has(device, PK_CAPABILITIES_VAULT) ||
                               (counter == NONCE_CYCLES && device->call.nonce_word != 0));
  if (!device->ready) return 0;
  return device->call.earlier_cycles[counter] + (counts ? get(device, offsets[counter]) : 0);
}

/* The next start clears the hardware's counters. */
static void keep_cycles(pk_device* device) {
  for (unsigned i = 0; i < COUNTERS; ++i) device->call.earlier_cycles[i] = cycles(device, i);
  device->call.started = 0;
}

COMMON static void start(pk_device* device) {
  device->call.started = 1;
  device->pending = 1; /* before the interrupt can come */
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_START));
}

PK_APART pk_status try_next_nonce(pk_device* device) {
  keep_cycles(device);
  set(device, step_offset(device->call.nonce_step) + 4,
      device->call.nonce_word | (uint32_t)++device->call.nonce_tries << PK_LENGTH_PRIME);
  start(device);
  return PK_PENDING;
}

COMMON PK_APART int read_output(const pk_device* device, unsigned index) {
  return read_slot(device, slot_offset(device->call.output[index].slot),
                   device->call.output[index].bytes, device->call.output[index].length,
                   device->call.output[index].in_order);
}

COMMON static pk_status verdict(const pk_device* device, uint32_t status) {
  const unsigned code = status >> PK_STATUS_CODE & 15;
  const unsigned meaning = device->call.meaning[status >> PK_STATUS_STEP & (PK_MAX_STEPS - 1)];
  if (!is_sound(status) || code > PK_CODE_LOCKED) return PK_NO_DEVICE;
  if (code == PK_OK) return PK_OK;
  if (code >= PK_CODE_SEALED) return (pk_status)(PK_SEALED + code - PK_CODE_SEALED);
  if (code == PK_CODE_ABORTED) return PK_ABORTED;
  if (code == PK_CODE_WRITE_ONLY) return PK_WRITE_ONLY;
  if (code != PK_CODE_UNEXPECTED && code != meaning >> 5) return (pk_status)code;
  return (meaning & 31) != PK_OK ? (pk_status)(meaning & 31) : PK_NO_DEVICE;
}

/* The call has written that slot, so it holds no kept number. */
COMMON PK_APART void clear_slot(const pk_device* device, unsigned slot, size_t bytes) {
  write_number(device, slot_offset(slot), NULL, 0, bytes);
}

/* Takes the call's new key in place of the old one, or else drops it. Clears the one that goes. */
PK_APART void settle_key(pk_device* device, int succeeded) {
  const unsigned index = device->call.key - 1u;
  const uint8_t old_slot = device->key_slot[index], new_slot = device->call.key_slot;
  if (!succeeded) {
    clear_slot(device, new_slot, device->call.key_bytes);
    return;
  }
  clear_slot(device, old_slot, device->key_bytes[index]);
  if (new_slot != old_slot) device->spare_slot = old_slot;
  device->key_slot[index] = new_slot;
  device->key_bytes[index] = device->call.key_bytes;
}

/* Leaves no secret result in a readable slot, and lowers the interrupt. */
COMMON static pk_status end_call(pk_device* device, pk_status result) {
  if (device->call.key != 0) settle_key(device, result == PK_OK);
  for (unsigned i = 0; i < device->call.outputs; ++i) {
    const size_t bytes = device->call.output[i].wipe;
    if (bytes != 0) clear_slot(device, device->call.output[i].slot, bytes);
  }
  if (device->call.secret_bytes != 0) {
    clear_slot(device, device->call.secret_slot, device->call.secret_bytes);
  }
  device->call.secret_bytes = 0;
  /* Only the hardware's own answer shows that this call's writes have arrived. */
  if (result != PK_OK && !(result == PK_BAD_SIGNATURE && device->call.started)) {
    device->kept.slots = 0;
  }
  if (result == PK_OK && device->call.stage != NULL) *device->call.stage = device->call.next_stage;
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ACKNOWLEDGE));
  device->pending = 0;
  return result;
}

/* Of a program that has ended. */
COMMON static pk_status conclude(pk_device* device, uint32_t status) {
  const pk_status result = verdict(device, status);
  if (result == PK_BAD_NONCE && device->call.nonce_word != 0 &&
      device->call.nonce_tries < LAST_NONCE) {
    return try_next_nonce(device);
  }
  if (result != PK_OK) return end_call(device, result);

  for (unsigned i = 0; i < device->call.outputs; ++i) {
    if (!read_output(device, i)) return end_call(device, PK_NO_DEVICE);
  }
  if (device->call.has_receipt && !pk_has_receipt(device)) return end_call(device, PK_FAULT);
  if (device->call.infinity != NULL) {
    *device->call.infinity = (status & BIT(PK_STATUS_INFINITY)) != 0;
  }
  return end_call(device, PK_OK);
}

pk_status pk_poll(pk_device* device) {
  if (!device->pending) return PK_BAD_INPUT;
  const uint32_t status = get(device, PK_REG_STATUS);
  return status & BIT(PK_STATUS_BUSY) ? PK_PENDING : conclude(device, status);
}

COMMON pk_status pk_finish(pk_device* device) {
  if (!device->pending) return PK_BAD_INPUT;
  for (uint32_t polls = 0; polls < device->platform.max_polls; ++polls) {
    if (device->platform.wait != NULL) device->platform.wait(device->platform.context);
    const uint32_t status = get(device, PK_REG_STATUS);
    if (status & BIT(PK_STATUS_BUSY)) continue;
    const pk_status result = conclude(device, status);
    if (result != PK_PENDING) return result;
  }
  pk_abort(device);
  return PK_TIMEOUT;
}

pk_status pk_abort(pk_device* device) {
  if (!device->pending) return PK_OK;
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ABORT));
  for (int polls = 0; polls < ABORT_POLLS; ++polls) {
    if (get(device, PK_REG_STATUS) & BIT(PK_STATUS_BUSY)) continue;
    end_call(device, PK_ABORTED);
    return PK_OK;
  }
  /* A busy accelerator would deny the writes that clear its slots. The next zeroize clears them. */
  device->ready = 0;
  device->pending = 0;
  return PK_TIMEOUT;
}

void pk_defer(pk_device* device) { device->deferred = 1; }

COMMON static void start_program(pk_device* device) {
  set(device, step_offset(device->call.steps - 1u), device->call.held_word | BIT(PK_STEP_LAST));
  start(device);
}

void pk_flush(pk_device* device) {
  if (device->call.error != PK_OK) return;
  start_program(device);
  pk_fail(device, pk_finish(device));
  keep_cycles(device);
  device->call.steps = 0;
}

COMMON pk_status pk_run(pk_device* device) {
  const int deferred = device->deferred;
  device->deferred = 0;
  if (!device->ready) return device->call.error; /* an earlier program could not be stopped */
  if (device->call.error != PK_OK) return end_call(device, device->call.error);
  if (device->call.steps == 0) return PK_OK;
  start_program(device);
  return deferred ? PK_PENDING : pk_finish(device);
}

/* ---- The device ---- */

static void forget_everything(pk_device* device) {
  wipe(device->key_bytes, sizeof device->key_bytes);
  for (unsigned i = 0; i < PK_KEYS; ++i) device->key_slot[i] = (uint8_t)(PK_FIRST_KEY + i);
  device->spare_slot = PK_SPARE_KEY;
  wipe(&device->call, sizeof device->call);
  device->kept.enabled = device->kept.slots = 0;
  device->stream.stage = 0;
  device->deferred = 0;
}

pk_status pk_zeroize(pk_device* device) {
  if (device->capabilities == 0) return PK_NO_DEVICE;
  forget_everything(device);
  device->call.started = 1;
  device->pending = 1;
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ZEROIZE) | BIT(PK_CONTROL_ACKNOWLEDGE));
  set(device, PK_REG_IRQ_ENABLE, 1);
  const pk_status result = pk_finish(device);
  device->ready = result == PK_OK;
  return result;
}

static pk_status find(pk_device* device, const pk_platform* platform) {
  const pk_platform copy = *platform; /* which may be the device's own */
  wipe(device, sizeof *device);
  if (copy.read == NULL || copy.write == NULL || copy.max_polls == 0) return PK_BAD_INPUT;
  device->platform = copy;
  if (copy.read == pk_mapped_read && copy.write == pk_mapped_write && copy.read_words == NULL) {
    device->mapped = copy.context;
  }
  if (get(device, PK_REG_ID) != PK_VALUE_ID) return PK_NO_DEVICE;
  /* The version's upper half changes only when the map is no longer compatible. */
  const uint32_t version = get(device, PK_REG_VERSION);
  if (version >> 16 != PK_VALUE_VERSION >> 16) return PK_NO_DEVICE;
  device->capabilities = get(device, PK_REG_CAPABILITIES);
  /* Version 1.0 lacks the register, and its engine refuses a curve that is too long. */
  if ((version & 0xffff) != 0) {
    device->curve_bytes = get(device, PK_REG_CURVE_BYTES);
  } else if (pk_has(device, PK_CAPABILITIES_MONTGOMERY)) {
    device->curve_bytes = P521_BYTES;
  }
  if (pk_has(device, PK_CAPABILITIES_VAULT)) {
    const uint32_t vault = get(device, PK_REG_VAULT);
    device->sealed_keys = vault >> PK_VAULT_KEYS & 15;
    device->receipts = vault >> PK_VAULT_CHECKS & 1;
  }
  return PK_OK;
}

pk_status pk_init(pk_device* device, const pk_platform* platform) {
  const pk_status status = find(device, platform);
  return status == PK_OK ? pk_zeroize(device) : status;
}

pk_status pk_attach(pk_device* device, const pk_platform* platform) {
  const pk_status found = find(device, platform);
  if (found != PK_OK) return found;
  if (get(device, PK_REG_STATUS) & BIT(PK_STATUS_FRESH)) return pk_zeroize(device);
  forget_everything(device);

  /* A zeroize cannot be aborted, and is awaited. */
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ABORT));
  set(device, PK_REG_IRQ_ENABLE, 1);
  device->pending = 1;
  if (get(device, PK_REG_STATUS) & BIT(PK_STATUS_BUSY) && pk_finish(device) == PK_TIMEOUT) {
    return PK_TIMEOUT;
  }
  device->pending = 0;

  /* Only the earlier stage knew what is in the slots. */
  device->ready = 1;
  pk_begin(device);
  for (unsigned slot = 0; slot < PK_FIRST_KEY + PK_KEYS; ++slot) {
    pk_append_erase(device, (uint8_t)slot);
  }
  const pk_status result = pk_run(device);
  device->ready = result == PK_OK;
  return result;
}

uint32_t pk_engine_cycles(pk_device* device) { return cycles(device, ENGINE_CYCLES); }
uint32_t pk_program_cycles(pk_device* device) { return cycles(device, PROGRAM_CYCLES); }
uint32_t pk_nonce_cycles(pk_device* device) { return cycles(device, NONCE_CYCLES); }
uint32_t pk_check_cycles(pk_device* device) { return cycles(device, CHECK_CYCLES); }

uint32_t pk_montgomery_bits(pk_device* device) {
  return device->ready ? get(device, PK_REG_R_BITS) : 0;
}

/* ---- Stored keys ---- */

uint8_t pk_replace_key(pk_device* device, unsigned index, size_t bytes) {
  if (index >= PK_KEYS) pk_fail(device, PK_BAD_INPUT);
  if (device->call.error != PK_OK) return PK_DROP;
  device->call.key = (uint8_t)(index + 1);
  device->call.key_slot =
      device->key_bytes[index] == 0 ? device->key_slot[index] : device->spare_slot;
  device->call.key_bytes = (uint16_t)bytes;
  pk_append_erase(device, device->call.key_slot);
  return device->call.key_slot;
}

pk_status pk_store_key(pk_device* device, unsigned index, pk_number value) {
  const size_t bytes = value.length < PK_MAX_BYTES ? value.length : PK_MAX_BYTES;
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_put(device, PK_SECRET, value, bytes);
  if (bytes == 0) pk_fail(device, PK_BAD_INPUT);
  const uint8_t slot = pk_replace_key(device, index, bytes);
  pk_lengths(device, bytes, 0, 0);
  pk_append_copy(device, PK_OP_SHIFT, slot, PK_SECRET);
  pk_append_erase(device, PK_SECRET);
  return pk_run(device);
}

pk_status pk_erase_key(pk_device* device, unsigned index) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  if (index < PK_KEYS) device->key_bytes[index] = 0;
  pk_replace_key(device, index, 0);
  return pk_run(device);
}
