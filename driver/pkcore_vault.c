/* Blinding, and making and destroying sealed keys. */
#include "pkcore_vault.h"

#include "pkcore_25519.h"

enum { P, A, B, N, GX, GY, HANDLE, LABEL, HANDLE_BYTES = 32 };

void pk_append_seeded(pk_device* device, pk_step step) {
  pk_require(device, PK_CAPABILITIES_VAULT);
  pk_put_random(device, PK_SEED, PK_SEED_BYTES);
  step.sources[8] = PK_SEED;
  pk_append(device, &step);
}

pk_status pk_set_blinding(pk_device* device, int on) {
  if (on && !pk_has(device, PK_CAPABILITIES_VAULT)) return PK_UNSUPPORTED;
  device->blinding = on != 0;
  return PK_OK;
}

/* ---- Receipts ---- */

uint32_t pk_fold_bytes(const uint8_t* bytes, size_t length) {
  uint32_t sum = 0;
  for (size_t i = 0; i < length; ++i) sum ^= (uint32_t)bytes[i] << 8 * (i % 4);
  return sum;
}

uint32_t pk_fold_number(const uint8_t* bytes, size_t length, unsigned shift) {
  uint32_t sum = 0, window = 0;
  for (size_t i = 0; i < length; ++i) {
    window = window << 8 | bytes[i];
    sum = (sum << 8 | sum >> 24) ^ (window >> shift & 0xff);
  }
  return sum;
}

void pk_expect_receipt(pk_device* device, uint8_t handle, uint32_t words) {
  device->call.has_receipt = device->receipts;
  device->call.receipt = words ^ device->call.lengths ^ (uint32_t)(handle - PK_SMALL);
}

int pk_has_receipt(pk_device* device) {
  uint32_t sum = device->call.receipt;
  for (unsigned i = 0; i < device->call.outputs; ++i) {
    const uint8_t* bytes = device->call.output[i].bytes;
    const size_t length = device->call.output[i].length;
    sum ^= device->call.output[i].in_order ? pk_fold_bytes(bytes, length)
                                           : pk_fold_number(bytes, length, 0);
  }
  device->call.receipt = 0;
  if (PK_VERDICT(sum == pk_read_register(device, PK_REG_RECEIPT))) return 1;
  for (unsigned i = 0; i < device->call.outputs; ++i) {
    volatile uint8_t* bytes = device->call.output[i].bytes;
    for (size_t at = 0; at < device->call.output[i].length; ++at) bytes[at] = 0;
  }
  return 0;
}

/* ---- Sealed keys ---- */

void pk_require_sealed_index(pk_device* device, unsigned index) {
  if (device->sealed_keys == 0) pk_fail(device, PK_UNSUPPORTED);
  if (index >= device->sealed_keys) pk_fail(device, PK_BAD_INPUT);
}

static int is_on_curve(pk_use use) { return use == PK_FOR_ECDSA || use == PK_FOR_ECDH; }

/* Begins the call, and writes the curve and the handle. */
static pk_status begin(pk_device* device, unsigned index, pk_use use, const pk_curve* curve,
                       size_t* bytes) {
  const int on_curve = is_on_curve(use) && curve != NULL;
  uint32_t handle = index << PK_HANDLE_KEY | (uint32_t)use << PK_HANDLE_USE;
  *bytes = PK_25519_BYTES;
  const pk_status status = on_curve ? pk_begin_curve(device, curve, bytes) : pk_begin(device);
  if (status != PK_OK) return status;
  pk_require_sealed_index(device, index);
  if (on_curve) {
    handle |= (uint32_t)(curve->kind != PK_CURVE_PRIME) << PK_HANDLE_BINARY |
              (uint32_t)(curve->cofactor != 1) << PK_HANDLE_COFACTOR;
  } else if (use != PK_FOR_ED25519 && use != PK_FOR_X25519) {
    pk_fail(device, PK_BAD_INPUT);
  }
  const uint8_t spelled[] = {(uint8_t)(handle >> 8), (uint8_t)handle};
  pk_put_number(device, HANDLE, spelled, sizeof spelled, HANDLE_BYTES);
  pk_lengths(device, *bytes, 0, 0);
  return PK_OK;
}

static pk_status run_for_key(pk_device* device, uint8_t operation, pk_use use,
                             const pk_curve* curve, uint8_t source) {
  const int binary = is_on_curve(use) && curve != NULL && curve->kind != PK_CURVE_PRIME;
  pk_append_seeded(device,
                   (pk_step){.operation = operation,
                             .sources = {HANDLE, binary ? PK_SMALL : P, A, B, N, GX, GY, source}});
  return pk_run(device);
}

pk_status pk_seal_key(pk_device* device, unsigned index, pk_use use, const pk_curve* curve,
                      pk_number key) {
  size_t bytes;
  const pk_status status = begin(device, index, use, curve, &bytes);
  if (status != PK_OK) return status;
  /* Else a later program could work the key out from its write-only copies. */
  device->call.secret_slot = PK_SECRET;
  device->call.secret_bytes = (uint16_t)(PK_SLOT_BYTES + PK_25519_BYTES);
  const uint8_t slot = is_on_curve(use) ? pk_put_secret(device, PK_SECRET, key, bytes)
                                        : pk_put_25519_string(device, key);
  return run_for_key(device, PK_OP_SEAL, use, curve, slot);
}

pk_status pk_generate_sealed_key(pk_device* device, unsigned index, pk_use use,
                                 const pk_curve* curve) {
  size_t bytes;
  const pk_status status = begin(device, index, use, curve, &bytes);
  if (status != PK_OK) return status;
  return run_for_key(device, PK_OP_SEAL_RANDOM, use, curve, PK_SMALL);
}

pk_status pk_derive_sealed_key(pk_device* device, unsigned index, pk_use use, const pk_curve* curve,
                               pk_number label) {
  size_t bytes;
  const pk_status status = begin(device, index, use, curve, &bytes);
  if (status != PK_OK) return status;
  if (label.length > PK_MAX_BYTES) pk_fail(device, PK_OUT_OF_RANGE);
  if (pk_readable(device, label)) pk_put_bytes(device, LABEL, label.bytes, label.length);
  pk_lengths(device, bytes, label.length, 0);
  return run_for_key(device, PK_OP_SEAL_DERIVED, use, curve, LABEL);
}

pk_status pk_destroy_sealed_key(pk_device* device, unsigned index) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_require_sealed_index(device, index);
  pk_append(device, &(pk_step){.operation = PK_OP_DESTROY,
                               .sources = {pk_handle(pk_sealed_key(index), 0)}});
  return pk_run(device);
}

pk_status pk_lock_derivation(pk_device* device) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_require(device, PK_CAPABILITIES_VAULT);
  pk_append(device, &(pk_step){.operation = PK_OP_LOCK_DERIVATION});
  return pk_run(device);
}

uint32_t pk_sealed_keys(pk_device* device) {
  if (!device->ready || device->sealed_keys == 0) return 0;
  return pk_read_register(device, PK_REG_VAULT) >> PK_VAULT_SEALED & ((1u << PK_SEALED_KEYS) - 1);
}
