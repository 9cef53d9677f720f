/* Keys in the device's slots or in its vault. The library's buffer holds a handle, and for RSA the
 * public key.
 *
 * The handle's serial number finds the slots, and is never given out again. That misses a change
 * behind the driver's back, such as a zeroize. So each use also checks what the slots hold: a
 * key by the public key that the device gives for it, and an RSA key in slots by its result. */
#include "pkcore_psa_internal.h"

/* The buffer of an import into Mbed TLS 2.28 is only as long as the key, so 20 bytes at least. */
enum { FORMAT_AT = 0, SERIAL_AT = 1, TAG_AT = 9, HANDLE_BYTES = 20 };
enum { TAG_BYTES = HANDLE_BYTES - TAG_AT };
enum { IN_SLOTS = 1 };
/* Two INTEGERs' headers and sign bytes, and a SEQUENCE's header. */
enum { DER_OVERHEAD = 14 };

static int is_rsa(const pk_psa_key* key) { return key->scheme == &pk_psa_rsa; }

/* The end of the public key. */
static const uint8_t* tag_of(const pk_psa_key* key) {
  return (is_rsa(key) ? key->rsa.n.bytes + key->bytes : key->point + key->public_bytes) - TAG_BYTES;
}

static size_t buffer_bytes(const pk_psa_key* key) {
  return HANDLE_BYTES + (is_rsa(key) ? pk_psa_write_rsa_public(&key->rsa, NULL) : 0);
}

static void write_buffer(const pk_psa_key* key, pk_psa_serial serial, uint8_t* buffer) {
  buffer[FORMAT_AT] = IN_SLOTS;
  for (size_t i = TAG_AT; i-- > SERIAL_AT; serial >>= 8) buffer[i] = (uint8_t)serial;
  pk_psa_copy(buffer + TAG_AT, pk_bytes(tag_of(key), TAG_BYTES));
  if (is_rsa(key)) pk_psa_write_rsa_public(&key->rsa, buffer + HANDLE_BYTES);
}

/* 0, which holds no slot, if the buffer has no handle. */
static pk_psa_serial serial_of(pk_number buffer) {
  pk_psa_serial serial = 0;
  if (buffer.length < HANDLE_BYTES || buffer.bytes[FORMAT_AT] != IN_SLOTS) return 0;
  for (size_t i = SERIAL_AT; i < TAG_AT; ++i) serial = serial << 8 | buffer.bytes[i];
  return serial;
}

/* Lists the key's secret numbers, and returns their count. */
static unsigned list_secrets(pk_psa_key* key, pk_number* secrets[PK_PSA_RSA_SLOTS]) {
  secrets[0] = is_rsa(key) ? &key->rsa.p : &key->secret;
  secrets[1] = &key->rsa.q;
  secrets[2] = &key->rsa.dp;
  secrets[3] = &key->rsa.dq;
  secrets[4] = &key->rsa.q_inverse;
  return is_rsa(key) ? PK_PSA_RSA_SLOTS : 1;
}

/* ---- Making keys ---- */

static int can_hold(const psa_key_attributes_t* attributes) {
  return PSA_KEY_TYPE_IS_KEY_PAIR(psa_get_key_type(attributes)) &&
         PSA_KEY_LIFETIME_IS_VOLATILE(psa_get_key_lifetime(attributes));
}

psa_status_t pkcore_opaque_get_key_buffer_size(const psa_key_attributes_t* attributes,
                                               size_t data_length, size_t* size) {
  const size_t modulus_bytes = PSA_BITS_TO_BYTES(psa_get_key_bits(attributes));
  if (!can_hold(attributes)) return PSA_ERROR_NOT_SUPPORTED;
  *size = HANDLE_BYTES;
  if (PSA_KEY_TYPE_IS_RSA(psa_get_key_type(attributes))) {
    *size += data_length > 0 ? data_length : 2 * modulus_bytes + DER_OVERHEAD;
  }
  return PSA_SUCCESS;
}

static psa_status_t store(pk_psa_key* key, pk_number* secrets[], const unsigned slots[],
                          unsigned count) {
  psa_status_t status = is_rsa(key) ? key->scheme->validate(key) : pk_psa_need_public_key(key);
  for (unsigned i = 0; i < count && status == PSA_SUCCESS; ++i) {
    status = pk_psa_status(pk_store_key(key->device, slots[i], *secrets[i]));
  }
  return status;
}

static psa_status_t fill_slots(pk_psa_key* key, int generate, uint8_t* buffer) {
  pk_number* secrets[PK_PSA_RSA_SLOTS];
  unsigned slots[PK_PSA_RSA_SLOTS];
  const unsigned count = list_secrets(key, secrets);
  const pk_psa_serial serial = pk_psa_take_slots(key->device, count);
  if (pk_psa_find_slots(serial, slots) == 0) return PSA_ERROR_INSUFFICIENT_STORAGE;
  const psa_status_t status = generate ? pk_psa_status(key->scheme->generate(key, NULL, slots[0]))
                                       : store(key, secrets, slots, count);
  if (status == PSA_SUCCESS) {
    write_buffer(key, serial, buffer);
  } else {
    pk_psa_free_key(serial);
  }
  return status;
}

static psa_status_t fill_place(pk_psa_key* key, const psa_key_attributes_t* attributes,
                               int generate, uint8_t* buffer) {
  unsigned place;
  if (!pk_psa_find_place(key->device, &place)) return PSA_ERROR_INSUFFICIENT_STORAGE;
  const psa_status_t status = pk_psa_seal(key, attributes, generate, place);
  if (status == PSA_SUCCESS) write_buffer(key, pk_psa_take_place(place), buffer);
  return status;
}

static psa_status_t create(pk_psa_key* key, const psa_key_attributes_t* attributes, int generate,
                           uint8_t* buffer, size_t size, size_t* length) {
  if (size < buffer_bytes(key)) return PSA_ERROR_BUFFER_TOO_SMALL;
  psa_status_t status = pk_psa_enter_with(key, PSA_ERROR_BAD_STATE);
  if (status == PSA_SUCCESS) {
    status = pk_psa_seals() ? fill_place(key, attributes, generate, buffer)
                            : fill_slots(key, generate, buffer);
  }
  if (status == PSA_SUCCESS) *length = buffer_bytes(key);
  return pk_psa_leave(status);
}

psa_status_t pkcore_opaque_import_key(const psa_key_attributes_t* attributes, const uint8_t* data,
                                      size_t data_length, uint8_t* buffer, size_t size,
                                      size_t* length, size_t* bits) {
  pk_psa_key key;
  if (!can_hold(attributes)) return PSA_ERROR_NOT_SUPPORTED;
  const psa_status_t status = pk_psa_read(&key, attributes, pk_bytes(data, data_length));
  if (status != PSA_SUCCESS) return status;
  /* The library would refuse it too, but only when the key already holds its slots. */
  const size_t stated = psa_get_key_bits(attributes);
  if (stated != 0 && stated != key.bits) return PSA_ERROR_INVALID_ARGUMENT;
  *bits = key.bits;
  return create(&key, attributes, 0, buffer, size, length);
}

psa_status_t pkcore_opaque_generate_key(const psa_key_attributes_t* attributes, uint8_t* buffer,
                                        size_t size, size_t* length) {
  pk_psa_key key;
  if (!can_hold(attributes) || pk_psa_describe(&key, attributes) != PSA_SUCCESS || is_rsa(&key)) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  return create(&key, attributes, 1, buffer, size, length);
}

/* ---- Using keys ---- */

static psa_status_t find_secrets(pk_psa_key* key, pk_number buffer) {
  pk_number* secrets[PK_PSA_RSA_SLOTS];
  unsigned slots[PK_PSA_RSA_SLOTS];
  const unsigned count = list_secrets(key, secrets);
  const int sealed = pk_psa_seals();
  if (pk_psa_find_slots(serial_of(buffer), slots) != (sealed ? 1 : count)) return PK_PSA_STALE;
  for (unsigned i = 0; i < count; ++i) {
    *secrets[i] = sealed ? pk_sealed_key(slots[0]) : pk_stored_key(slots[i]);
  }

  const pk_number der = pk_bytes(buffer.bytes + HANDLE_BYTES, buffer.length - HANDLE_BYTES);
  psa_status_t status =
      is_rsa(key) ? pk_psa_read_rsa_key(key, der, 0) : pk_psa_need_public_key(key);
  if (status == PSA_SUCCESS && sealed && is_rsa(key))
    status = pk_psa_check_sealed_rsa(key->device, slots[0]);
  if (status == PSA_ERROR_INVALID_ARGUMENT || status == PSA_ERROR_NOT_PERMITTED)
    return PK_PSA_STALE;
  if (status != PSA_SUCCESS) return status;
  return pk_psa_equal(tag_of(key), buffer.bytes + TAG_AT, TAG_BYTES) ? PSA_SUCCESS : PK_PSA_STALE;
}

psa_status_t pk_psa_enter_opaque(pk_psa_key* key, const psa_key_attributes_t* attributes,
                                 pk_number buffer) {
  const psa_status_t known = pk_psa_describe(key, attributes);
  const psa_status_t status = pk_psa_enter(&key->device, PK_PSA_STALE);
  if (status != PSA_SUCCESS) return status;
  return known == PSA_SUCCESS ? find_secrets(key, buffer) : known;
}

psa_status_t pkcore_opaque_export_public_key(const psa_key_attributes_t* attributes,
                                             const uint8_t* buffer, size_t length, uint8_t* data,
                                             size_t data_size, size_t* data_length) {
  pk_psa_key key;
  psa_status_t status = pk_psa_enter_opaque(&key, attributes, pk_bytes(buffer, length));
  if (status == PSA_SUCCESS) {
    status = pk_psa_output(is_rsa(&key) ? pk_bytes(buffer + HANDLE_BYTES, length - HANDLE_BYTES)
                                        : pk_bytes(key.point, key.public_bytes),
                           data, data_size, data_length);
  }
  return pk_psa_leave(status);
}

psa_status_t pkcore_opaque_export_key(const psa_key_attributes_t* attributes, const uint8_t* buffer,
                                      size_t length, uint8_t* data, size_t data_size,
                                      size_t* data_length) {
  (void)attributes, (void)buffer, (void)length, (void)data, (void)data_size, (void)data_length;
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t pkcore_opaque_copy_key(const psa_key_attributes_t* attributes, const uint8_t* source,
                                    size_t source_length, uint8_t* buffer, size_t size,
                                    size_t* length) {
  const pk_number original = pk_bytes(source, source_length);
  pk_psa_key key;
  if (!can_hold(attributes)) return PSA_ERROR_NOT_SUPPORTED;
  psa_status_t status = pk_psa_enter_opaque(&key, attributes, original);
  if (status == PSA_SUCCESS) status = pk_psa_output(original, buffer, size, length);
  if (status == PSA_SUCCESS) pk_psa_add_user(serial_of(original));
  return pk_psa_leave(status);
}

psa_status_t pkcore_opaque_destroy_key(const psa_key_attributes_t* attributes,
                                       const uint8_t* buffer, size_t length) {
  pk_device* device;
  psa_status_t status = pk_psa_enter(&device, PSA_SUCCESS);
  (void)attributes;
  pk_psa_remove_user(serial_of(pk_bytes(buffer, length)));
  if (status == PSA_SUCCESS && device != NULL) status = pk_psa_status(pk_psa_sweep(device));
  return pk_psa_leave(status);
}
