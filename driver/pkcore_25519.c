/* Keys and steps on Curve25519, for both of its schemes. */
#include "pkcore_25519.h"

pk_status pk_begin_25519(pk_device* device) {
  const pk_status status = pk_begin(device);
  if (status == PK_OK) pk_require(device, PK_CAPABILITIES_CURVE25519);
  return status;
}

void pk_draw_25519_key(pk_device* device, uint8_t* key) {
  pk_draw(device, key, PK_25519_BYTES);
  pk_put_bytes(device, PK_SECRET, key, PK_25519_BYTES);
}

/* The drawn bytes are written as a number, which is how a stored key lies in its slot. */
void pk_draw_stored_25519_key(pk_device* device, unsigned index) {
  pk_put_random(device, PK_SECRET, PK_25519_BYTES);
  const uint8_t slot = pk_replace_key(device, index, PK_25519_BYTES);
  pk_lengths(device, PK_25519_BYTES, 0, 0);
  pk_append_copy(device, PK_OP_SHIFT, slot, PK_SECRET);
  pk_append_copy(device, PK_OP_REVERSE, PK_SECRET, slot);
}

pk_status pk_run_for_sealed_25519(pk_device* device, pk_number key, unsigned use,
                                  uint8_t* public_key) {
  enum { PUBLIC_KEY = PK_KEPT_SLOTS };
  pk_append_25519(device, &(pk_step){.operation = PK_OP_SEALED_PUBLIC_KEY,
                                     .result = PUBLIC_KEY,
                                     .result_y = PK_DROP,
                                     .sources = {pk_handle(key, use), [4] = PK_SMALL}});
  pk_output_bytes(device, PUBLIC_KEY, public_key, PK_25519_BYTES, 0);
  return pk_run(device);
}

pk_status pk_prepare_25519(pk_device* device) {
  const pk_status status = pk_begin_25519(device);
  if (status != PK_OK) return status;
  pk_append_secret_25519(
      device,
      &(pk_step){.operation = PK_OP_X25519_BASE, .result = PK_DROP, .sources = {[3] = PK_SMALL}});
  return pk_run(device);
}
