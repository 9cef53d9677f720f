/* X25519, after RFC 7748. */
#include "pkcore_25519.h"

/* The result replaces u. */
enum { U };

PK_INLINE pk_status multiply(pk_device* device, pk_number k, pk_number u, uint8_t expect,
                             uint8_t* result) {
  const pk_status status = pk_begin_25519(device);
  if (status != PK_OK) return status;
  pk_put_25519(device, U, u);
  if (pk_is_sealed(k)) {
    pk_lengths(device, PK_25519_BYTES, 0, 0);
    pk_append_seeded(device, (pk_step){.operation = PK_OP_SEALED_X25519,
                                       .result = U,
                                       .sources = {pk_handle(k, 0), U},
                                       .expect = expect,
                                       .meaning = PK_NOT_IN_SUBGROUP});
  } else {
    pk_append_secret_25519(device, &(pk_step){.operation = PK_OP_X25519,
                                              .result = U,
                                              .sources = {0, U, 0, pk_put_25519_string(device, k)},
                                              .expect = expect,
                                              .meaning = PK_NOT_IN_SUBGROUP});
  }
  pk_output_bytes(device, U, result, PK_25519_BYTES, PK_25519_BYTES);
  return pk_run(device);
}

pk_status pk_x25519(pk_device* device, pk_number k, pk_number u, uint8_t* result) {
  return multiply(device, k, u, 0, result);
}

pk_status pk_x25519_exchange(pk_device* device, pk_number k, pk_number peer, uint8_t* secret) {
  return multiply(device, k, peer, PK_EXPECT_NONZERO, secret);
}

static pk_status run_for_public_key(pk_device* device, uint8_t k, uint8_t* public_key) {
  pk_append_secret_25519(
      device, &(pk_step){.operation = PK_OP_X25519_BASE, .result = U, .sources = {[3] = k}});
  pk_output_bytes(device, U, public_key, PK_25519_BYTES, 0);
  return pk_run(device);
}

pk_status pk_x25519_public_key(pk_device* device, pk_number k, uint8_t* public_key) {
  const pk_status status = pk_begin_25519(device);
  if (status != PK_OK) return status;
  if (pk_is_sealed(k)) return pk_run_for_sealed_25519(device, k, PK_USE_X25519, public_key);
  return run_for_public_key(device, pk_put_25519_string(device, k), public_key);
}

pk_status pk_x25519_generate_key(pk_device* device, uint8_t* k, uint8_t* public_key) {
  const pk_status status = pk_begin_25519(device);
  if (status != PK_OK) return status;
  pk_draw_25519_key(device, k);
  return run_for_public_key(device, PK_SECRET, public_key);
}

pk_status pk_x25519_generate_stored_key(pk_device* device, unsigned index, uint8_t* public_key) {
  const pk_status status = pk_begin_25519(device);
  if (status != PK_OK) return status;
  pk_draw_stored_25519_key(device, index);
  return run_for_public_key(device, PK_SECRET, public_key);
}
