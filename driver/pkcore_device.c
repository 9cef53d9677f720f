/* Everything that touches the registers: starting calls, finishing them, and stored keys. */
#include "pkcore_program.h"

#define BIT(position) ((uint32_t)1 << (position))

/* An abort takes three cycles, and a read at least as many. */
enum { ABORT_POLLS = 16 };
enum { BLOCK_WORDS = 32, P521_BYTES = 66 };
enum { LAST_NONCE = 15 };
enum { PROGRAM_CYCLES, ENGINE_CYCLES, NONCE_CYCLES, COUNTERS };

uint32_t pk_mapped_read(void* context, uint32_t offset) {
  return ((volatile uint32_t*)context)[offset / 4];
}

void pk_mapped_write(void* context, uint32_t offset, uint32_t value) {
  ((volatile uint32_t*)context)[offset / 4] = value;
}

static uint32_t get(const pk_device* device, uint32_t offset) {
  return device->platform.read(device->platform.context, offset);
}

static void set(const pk_device* device, uint32_t offset, uint32_t value) {
  device->platform.write(device->platform.context, offset, value);
}

static uint32_t slot_offset(unsigned slot) { return PK_REG_SLOTS + PK_SLOT_BYTES * slot; }

/* Through a volatile pointer, so that the compiler neither drops it nor calls memset. */
static void wipe(void* memory, size_t length) {
  volatile uint8_t* bytes = memory;
  while (length > 0) bytes[--length] = 0;
}

const char* pk_status_name(pk_status status) {
  static const char* const names[] = {
      "ok",          "out_of_range",    "not_on_curve",  "not_in_subgroup", "bad_modulus",
      "unsupported", "bad_input",       "bad_signature", "bad_nonce",       "write_only",
      "no_random",   "pending",         "busy",          "aborted",         "timeout",
      "no_device",   "message_changed", "no_stream"};
  return (unsigned)status <= PK_NO_STREAM ? names[status] : "unknown";
}

/* ---- Writing a call ---- */

pk_status pk_enter(pk_device* device) {
  if (!device->ready || device->pending) {
    device->deferred = 0;
    return device->ready ? PK_BUSY : PK_NO_DEVICE;
  }
  wipe(&device->call, sizeof device->call);
  return PK_OK;
}

void pk_wake(pk_device* device) {
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ACKNOWLEDGE));
  set(device, PK_REG_WRITE_ONLY, ~(BIT(PK_SPARE_KEY) - 1));
}

pk_status pk_resume(pk_device* device) {
  const pk_status status = pk_enter(device);
  if (status == PK_OK) pk_wake(device);
  return status;
}

pk_status pk_begin(pk_device* device) {
  const pk_status status = pk_resume(device);
  if (status == PK_OK) device->stream.stage = 0;
  return status;
}

void pk_fail(pk_device* device, pk_status error) {
  if (device->call.error == PK_OK) device->call.error = error;
}

int pk_has(const pk_device* device, unsigned capability) {
  return (device->capabilities & BIT(capability)) != 0;
}

void pk_require(pk_device* device, unsigned capability) {
  if (!pk_has(device, capability)) pk_fail(device, PK_UNSUPPORTED);
}

/* Byte 0 is the least significant. */
static uint32_t byte_of(pk_number number, size_t index) {
  return index < number.length ? number.bytes[number.length - 1 - index] : 0;
}

int pk_fits(pk_number number, size_t bits) {
  uint32_t excess = byte_of(number, bits / 8) >> bits % 8;
  for (size_t i = bits / 8 + 1; i < number.length; ++i) excess |= byte_of(number, i);
  return excess == 0;
}

size_t pk_length(const pk_device* device, pk_number number) {
  if (number.key == 0) return number.length;
  return number.key <= PK_KEYS ? device->key_bytes[number.key - 1] : 0;
}

int pk_readable(pk_device* device, pk_number string) {
  if (string.key != 0) pk_fail(device, PK_WRITE_ONLY);
  if (string.bytes == NULL && string.length > 0) pk_fail(device, PK_BAD_INPUT);
  return device->call.error == PK_OK;
}

static uint32_t pack(const uint8_t* bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

void pk_put_bytes(pk_device* device, unsigned slot, const uint8_t* bytes, size_t length) {
  uint32_t offset = slot_offset(slot), last = 0;
  if (device->call.error != PK_OK) return;
  for (; length >= 4; length -= 4, bytes += 4, offset += 4) set(device, offset, pack(bytes));
  for (size_t lane = 0; lane < length; ++lane) last |= (uint32_t)bytes[lane] << 8 * lane;
  if (length > 0) set(device, offset, last);
}

void pk_put(pk_device* device, unsigned slot, pk_number number, size_t bytes) {
  if (!pk_readable(device, number)) return;
  if (bytes > PK_SLOT_BYTES || !pk_fits(number, 8 * bytes)) {
    pk_fail(device, PK_OUT_OF_RANGE);
    return;
  }
  for (size_t i = 0; i < bytes; i += 4) {
    uint32_t word = 0;
    for (size_t lane = 0; lane < 4; ++lane) word |= byte_of(number, i + lane) << 8 * lane;
    set(device, slot_offset(slot) + (uint32_t)i, word);
  }
}

uint8_t pk_put_secret(pk_device* device, unsigned slot, pk_number number, size_t bytes) {
  if (number.key == 0) {
    pk_put(device, slot, number, bytes);
    return (uint8_t)slot;
  }
  const size_t length = pk_length(device, number);
  if (length == 0) {
    pk_fail(device, PK_BAD_INPUT);
    return PK_SMALL;
  }
  if (length > bytes) pk_fail(device, PK_OUT_OF_RANGE);
  return device->key_slot[number.key - 1];
}

void pk_draw(pk_device* device, uint8_t* bytes, size_t length) {
  const pk_platform* platform = &device->platform;
  if (!pk_readable(device, pk_bytes(bytes, length))) return;
  if (platform->random == NULL || platform->random(platform->context, bytes, length) != 0) {
    pk_fail(device, PK_NO_RANDOM);
  }
}

void pk_put_random(pk_device* device, unsigned slot, size_t bytes) {
  uint8_t random[PK_MAX_CURVE_BYTES + 8];
  pk_draw(device, random, bytes);
  pk_put(device, slot, pk_bytes(random, bytes), bytes);
  wipe(random, sizeof random);
}

void pk_lengths(pk_device* device, size_t modulus, size_t exponent, size_t primes) {
  device->call.lengths = (uint32_t)modulus << PK_LENGTH_MOD | (uint32_t)exponent << PK_LENGTH_EXP |
                         (uint32_t)primes << PK_LENGTH_PRIME;
}

static uint32_t step_offset(unsigned step) { return PK_REG_PROGRAM + 16 * step; }

static uint32_t second_word(const pk_device* device, const pk_step* step) {
  return device->call.lengths | (uint32_t)(step->operation >> 5) << PK_STEP_GROUP;
}

/* A step's first word is held back until it is known whether the step is the last. */
void pk_append(pk_device* device, const pk_step* step) {
  const unsigned index = device->call.steps;
  if (device->call.error != PK_OK) return;
  if (index > 0) set(device, step_offset(index - 1), device->call.held_word);
  device->call.held_word =
      (step->operation & 31u) << PK_STEP_OPERATION | (uint32_t)step->expect << PK_STEP_EXPECT |
      (uint32_t)step->result << PK_STEP_RESULT | (uint32_t)step->result_y << PK_STEP_RESULT_Y |
      (uint32_t)step->sources[8] << PK_STEP_SOURCE_8;
  set(device, step_offset(index) + 4, second_word(device, step));
  set(device, step_offset(index) + 8, pack(step->sources));
  set(device, step_offset(index) + 12, pack(step->sources + 4));
  device->call.meaning[index] = (uint8_t)(step->also << 5 | step->meaning);
  ++device->call.steps;
}

void pk_append_nonce(pk_device* device, const pk_step* step) {
  device->call.nonce_step = device->call.steps;
  device->call.nonce_word = second_word(device, step);
  pk_append(device, step);
}

void pk_append_erase(pk_device* device, uint8_t slot) {
  pk_append(device, &(pk_step){.operation = PK_OP_ERASE, .result = slot});
}

void pk_append_copy(pk_device* device, uint8_t operation, uint8_t to, uint8_t from) {
  pk_append(device, &(pk_step){.operation = operation, .result = to, .sources = {0, from}});
}

void pk_output(pk_device* device, unsigned slot, uint8_t* bytes, size_t length, size_t wipe) {
  if (bytes == NULL) pk_fail(device, PK_BAD_INPUT);
  const unsigned index = device->call.outputs++;
  device->call.output[index].bytes = bytes;
  device->call.output[index].length = length;
  device->call.output[index].wipe = (uint16_t)(wipe < PK_SLOT_BYTES ? wipe : PK_SLOT_BYTES);
  device->call.output[index].slot = (uint8_t)slot;
}

void pk_output_bytes(pk_device* device, unsigned slot, uint8_t* bytes, size_t length, size_t wipe) {
  device->call.output[device->call.outputs].in_order = 1;
  pk_output(device, slot, bytes, length, wipe);
}

void pk_output_stage(pk_device* device, uint8_t* stage, uint8_t next) {
  device->call.stage = stage;
  device->call.next_stage = next;
}

/* ---- Finishing a call ---- */

static uint32_t cycles(const pk_device* device, unsigned counter) {
  static const uint8_t offsets[COUNTERS] = {PK_REG_CYCLES, PK_REG_ENGINE_CYCLES,
                                            PK_REG_NONCE_CYCLES};
  const int counts =
      device->call.started && (counter != NONCE_CYCLES || device->call.nonce_word != 0);
  if (!device->ready) return 0;
  return device->call.earlier_cycles[counter] + (counts ? get(device, offsets[counter]) : 0);
}

/* The next start clears the hardware's counters. */
static void keep_cycles(pk_device* device) {
  for (unsigned i = 0; i < COUNTERS; ++i) device->call.earlier_cycles[i] = cycles(device, i);
  device->call.started = 0;
}

static void start(pk_device* device) {
  device->call.started = 1;
  device->pending = 1; /* before the interrupt can come */
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_START));
}

static pk_status try_next_nonce(pk_device* device) {
  keep_cycles(device);
  set(device, step_offset(device->call.nonce_step) + 4,
      device->call.nonce_word | (uint32_t)++device->call.nonce_tries << PK_LENGTH_PRIME);
  start(device);
  return PK_PENDING;
}

/* Done, with no reset since the last zeroize and no access denied. */
static int is_sound(uint32_t status) {
  const uint32_t flags =
      BIT(PK_STATUS_BUSY) | BIT(PK_STATUS_DONE) | BIT(PK_STATUS_DENIED) | BIT(PK_STATUS_FRESH);
  return (status & flags) == BIT(PK_STATUS_DONE);
}

/* Returns 0 if a reset came in between. After one, a read of a slot is denied, which can be a bus
 * fault, so the status is read after each access. */
static int read_output(const pk_device* device, unsigned index) {
  const pk_platform* platform = &device->platform;
  uint8_t* bytes = device->call.output[index].bytes;
  const size_t length = device->call.output[index].length;
  const int in_order = device->call.output[index].in_order;
  const size_t stored = length < PK_SLOT_BYTES ? length : PK_SLOT_BYTES;
  uint32_t block[BLOCK_WORDS];
  const size_t most = platform->read_words != NULL ? sizeof block : sizeof block[0];
  int sound = 1;
  wipe(bytes, length - stored);
  for (size_t at = 0; at < stored && sound; at += most) {
    const size_t part = stored - at < most ? stored - at : most;
    const uint32_t offset = slot_offset(device->call.output[index].slot) + (uint32_t)at;
    if (platform->read_words != NULL) {
      platform->read_words(platform->context, offset, block, (part + 3) / 4);
    } else {
      block[0] = get(device, offset);
    }
    for (size_t i = 0; i < part; ++i) {
      bytes[in_order ? at + i : length - 1 - at - i] = (uint8_t)(block[i / 4] >> 8 * (i % 4));
    }
    sound = is_sound(get(device, PK_REG_STATUS));
  }
  wipe(block, most);
  return sound;
}

static pk_status verdict(const pk_device* device, uint32_t status) {
  const unsigned code = status >> PK_STATUS_CODE & 15;
  const unsigned meaning = device->call.meaning[status >> PK_STATUS_STEP & (PK_MAX_STEPS - 1)];
  if (!is_sound(status) || code > PK_CODE_ABORTED) return PK_NO_DEVICE;
  if (code == PK_OK) return PK_OK;
  if (code == PK_CODE_ABORTED) return PK_ABORTED;
  if (code == PK_CODE_WRITE_ONLY) return PK_WRITE_ONLY;
  if (code != PK_CODE_UNEXPECTED && code != meaning >> 5) return (pk_status)code;
  return (meaning & 31) != PK_OK ? (pk_status)(meaning & 31) : PK_NO_DEVICE;
}

static void clear_slot(const pk_device* device, unsigned slot, uint32_t bytes) {
  for (uint32_t at = 0; at < bytes; at += 4) set(device, slot_offset(slot) + at, 0);
}

/* Takes the call's new key in place of the old one, or else drops it. Clears the one that goes. */
static void settle_key(pk_device* device, int succeeded) {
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
static pk_status end_call(pk_device* device, pk_status result) {
  if (device->call.key != 0) settle_key(device, result == PK_OK);
  for (unsigned i = 0; i < device->call.outputs; ++i) {
    clear_slot(device, device->call.output[i].slot, device->call.output[i].wipe);
  }
  clear_slot(device, 0, device->call.secret_bytes);
  device->call.secret_bytes = 0;
  if (result == PK_OK && device->call.stage != NULL) *device->call.stage = device->call.next_stage;
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ACKNOWLEDGE));
  device->pending = 0;
  return result;
}

pk_status pk_poll(pk_device* device) {
  if (!device->pending) return PK_BAD_INPUT;
  const uint32_t status = get(device, PK_REG_STATUS);
  if (status & BIT(PK_STATUS_BUSY)) return PK_PENDING;
  const pk_status result = verdict(device, status);
  if (result == PK_BAD_NONCE && device->call.nonce_word != 0 &&
      device->call.nonce_tries < LAST_NONCE) {
    return try_next_nonce(device);
  }
  if (result != PK_OK) return end_call(device, result);

  for (unsigned i = 0; i < device->call.outputs; ++i) {
    if (!read_output(device, i)) return end_call(device, PK_NO_DEVICE);
  }
  if (device->call.infinity != NULL) {
    *device->call.infinity = (status & BIT(PK_STATUS_INFINITY)) != 0;
  }
  return end_call(device, PK_OK);
}

pk_status pk_finish(pk_device* device) {
  if (!device->pending) return PK_BAD_INPUT;
  for (uint32_t polls = 0; polls < device->platform.max_polls; ++polls) {
    if (device->platform.wait != NULL) device->platform.wait(device->platform.context);
    const pk_status result = pk_poll(device);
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

static void start_program(pk_device* device) {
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

pk_status pk_run(pk_device* device) {
  const int deferred = device->deferred;
  device->deferred = 0;
  if (!device->ready) return device->call.error; /* an earlier program could not be stopped */
  if (device->call.error != PK_OK) return end_call(device, device->call.error);
  if (device->call.steps == 0) return PK_OK;
  start_program(device);
  return deferred ? PK_PENDING : pk_finish(device);
}

/* ---- The device ---- */

pk_status pk_zeroize(pk_device* device) {
  if (device->capabilities == 0) return PK_NO_DEVICE;
  wipe(device->key_bytes, sizeof device->key_bytes);
  for (unsigned i = 0; i < PK_KEYS; ++i) device->key_slot[i] = (uint8_t)(PK_FIRST_KEY + i);
  device->spare_slot = PK_SPARE_KEY;
  wipe(&device->call, sizeof device->call);
  device->stream.stage = 0;
  device->deferred = 0;
  device->call.started = 1;
  device->pending = 1;
  set(device, PK_REG_CONTROL, BIT(PK_CONTROL_ZEROIZE) | BIT(PK_CONTROL_ACKNOWLEDGE));
  set(device, PK_REG_IRQ_ENABLE, 1);
  const pk_status result = pk_finish(device);
  device->ready = result == PK_OK;
  return result;
}

pk_status pk_init(pk_device* device, const pk_platform* platform) {
  const pk_platform copy = *platform; /* which may be the device's own */
  wipe(device, sizeof *device);
  if (copy.read == NULL || copy.write == NULL || copy.max_polls == 0) return PK_BAD_INPUT;
  device->platform = copy;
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
  return pk_zeroize(device);
}

uint32_t pk_engine_cycles(pk_device* device) { return cycles(device, ENGINE_CYCLES); }
uint32_t pk_program_cycles(pk_device* device) { return cycles(device, PROGRAM_CYCLES); }
uint32_t pk_nonce_cycles(pk_device* device) { return cycles(device, NONCE_CYCLES); }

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
