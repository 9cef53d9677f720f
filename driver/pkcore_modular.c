/* Arithmetic modulo an odd number, and RSA. Each call is one program. */
#include "pkcore_vault.h"

/* The result replaces the first operand. */
enum { MODULUS, FIRST, SECOND };

/* What the engine is told of a number's length. Any further bytes must be leading zeros. */
PK_INLINE size_t stated(const pk_device* device, pk_number number) {
  const size_t length = pk_length(device, number);
  const size_t most = device->capabilities >> PK_CAPABILITIES_MAX_BYTES & 0x3ff;
  return length == 0 ? 1 : length < most ? length : most;
}

/* Writes the modulus, and returns its stated length. Only RSA's is known to be public. */
PK_INLINE size_t put_modulus(pk_device* device, pk_number m, int rsa) {
  const size_t bytes = stated(device, m);
  pk_require(device, PK_CAPABILITIES_MONTGOMERY);
  if (m.key != 0) pk_fail(device, PK_WRITE_ONLY);
  (rsa ? pk_put_kept : pk_put_number)(device, MODULUS, m.bytes, m.length, bytes);
  return bytes;
}

/* The result is as long as the modulus, which may have more leading zeros than the engine takes.
 * Those are written last, since the result may lie on an operand. */
PK_INLINE pk_status run_for_result(pk_device* device, pk_number m, size_t bytes, uint8_t* result,
                                   int secret) {
  if (result != NULL && device->call.error == PK_OK) {
    for (; m.length > bytes; --m.length) *result++ = 0;
  }
  pk_output(device, FIRST, result, m.length, secret ? bytes : 0);
  return pk_run(device);
}

static pk_status combine(pk_device* device, uint8_t operation, pk_number m, pk_number a,
                         pk_number b, uint8_t* result) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  const size_t bytes = put_modulus(device, m, 0);
  pk_put(device, FIRST, a, bytes);
  pk_put(device, SECOND, b, bytes);
  pk_lengths(device, bytes, 0, 0);
  pk_append(
      device,
      &(pk_step){.operation = operation, .result = FIRST, .sources = {MODULUS, FIRST, SECOND}});
  return run_for_result(device, m, bytes, result, 0);
}

pk_status pk_add(pk_device* device, pk_number m, pk_number a, pk_number b, uint8_t* result) {
  return combine(device, PK_OP_SUM, m, a, b, result);
}

pk_status pk_subtract(pk_device* device, pk_number m, pk_number a, pk_number b, uint8_t* result) {
  return combine(device, PK_OP_DIFFERENCE, m, a, b, result);
}

pk_status pk_multiply(pk_device* device, pk_number m, pk_number a, pk_number b, uint8_t* result) {
  return combine(device, PK_OP_PRODUCT, m, a, b, result);
}

pk_status pk_montgomery_multiply(pk_device* device, pk_number m, pk_number a, pk_number b,
                                 uint8_t* result) {
  return combine(device, PK_OP_MONTGOMERY_PRODUCT, m, a, b, result);
}

pk_status pk_reduce(pk_device* device, pk_number m, pk_number a, uint8_t* result) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  const size_t bytes = put_modulus(device, m, 0);
  const size_t wide = 2 * bytes < PK_MAX_BYTES ? 2 * bytes : PK_MAX_BYTES;
  pk_put(device, FIRST, a, wide);
  pk_lengths(device, bytes, wide, 0);
  pk_append(device,
            &(pk_step){.operation = PK_OP_REDUCE, .result = FIRST, .sources = {MODULUS, FIRST}});
  return run_for_result(device, m, bytes, result, 0);
}

PK_INLINE pk_status exponentiate(pk_device* device, int secret, pk_number m, pk_number a,
                                 pk_number e, uint8_t* result) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  const size_t bytes = put_modulus(device, m, !secret), e_bytes = stated(device, e);
  pk_step step = {.operation = secret ? PK_OP_POWER : PK_OP_POWER_PUBLIC,
                  .result = FIRST,
                  .sources = {MODULUS, FIRST, 0, SECOND}};
  pk_put(device, FIRST, a, bytes);
  if (secret) {
    if (device->blinding) pk_fail(device, PK_UNSUPPORTED);
    step.sources[3] = pk_put_secret(device, PK_SECRET, e, e_bytes);
  } else {
    pk_put(device, SECOND, e, e_bytes);
  }
  pk_lengths(device, bytes, e_bytes, 0);
  pk_append(device, &step);
  return run_for_result(device, m, bytes, result, 1);
}

pk_status pk_power(pk_device* device, pk_number m, pk_number a, pk_number e, uint8_t* result) {
  return exponentiate(device, 1, m, a, e, result);
}

pk_status pk_rsa_public(pk_device* device, pk_number n, pk_number e, pk_number input,
                        uint8_t* output) {
  return exponentiate(device, 0, n, input, e, output);
}

/* 0^0, which leaves the modulus's constants in the engine. */
pk_status pk_prepare_rsa_modulus(pk_device* device, pk_number n) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_start_keeping(device);
  pk_lengths(device, put_modulus(device, n, 1), 1, 0);
  pk_append(device, &(pk_step){.operation = PK_OP_POWER_PUBLIC,
                               .result = PK_DROP,
                               .sources = {MODULUS, PK_SMALL, 0, PK_SMALL}});
  return pk_run(device);
}

/* Writes the first `count` of the key's five CRT values, gives their slots, and sets the lengths.
 * The engine wants one length for all five, from half of the modulus's to all of it. */
static void put_crt(pk_device* device, uint8_t* slots, const pk_rsa_key* key, unsigned count,
                    size_t bytes, size_t e_bytes) {
  const pk_number* const crt[] = {&key->p, &key->q, &key->dp, &key->dq, &key->q_inverse};
  size_t prime_bytes = (bytes + 1) / 2;
  for (unsigned i = 0; i < 5; ++i) {
    const size_t length = pk_length(device, *crt[i]);
    if (length > prime_bytes) prime_bytes = length < bytes ? length : bytes;
  }
  for (unsigned i = 0; i < count; ++i) {
    slots[i] = pk_put_secret(device, PK_SECRET + i, *crt[i], prime_bytes);
  }
  pk_lengths(device, bytes, e_bytes, prime_bytes);
}

pk_status pk_prepare_rsa_key(pk_device* device, const pk_rsa_key* key) {
  pk_step step = {.operation = PK_OP_PREPARE_KEY, .result = PK_DROP, .sources = {MODULUS}};
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_start_keeping(device);
  put_crt(device, step.sources + 4, key, 2, put_modulus(device, key->n, 1), 0);
  pk_append(device, &step);
  return pk_run(device);
}

/* A sealed key has one length, however its public numbers are spelled. */
static pk_number stripped(pk_number number) {
  while (number.bytes != NULL && number.length > 1 && number.bytes[0] == 0) {
    number = pk_bytes(number.bytes + 1, number.length - 1);
  }
  return number;
}

pk_status pk_seal_rsa_key(pk_device* device, unsigned index, const pk_rsa_key* key) {
  pk_step step = {.operation = PK_OP_SEAL_RSA,
                  .sources = {pk_handle(pk_sealed_key(index), PK_USE_RSA), MODULUS, SECOND}};
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  pk_require_sealed_index(device, index);
  const pk_number e = stripped(key->e);
  const size_t bytes = put_modulus(device, stripped(key->n), 1), e_bytes = stated(device, e);
  pk_put(device, SECOND, e, e_bytes);
  device->call.secret_slot = PK_SECRET;
  device->call.secret_bytes = 5 * PK_SLOT_BYTES;
  put_crt(device, step.sources + 3, key, 5, bytes, e_bytes);
  pk_append_seeded(device, step);
  return pk_run(device);
}

pk_status pk_sealed_rsa_public_key(pk_device* device, unsigned index, size_t n_bytes, uint8_t* n,
                                   uint8_t* e) {
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  if (n_bytes > PK_MAX_BYTES) pk_fail(device, PK_OUT_OF_RANGE);
  pk_lengths(device, n_bytes, 0, 0);
  pk_append(device,
            &(pk_step){.operation = PK_OP_SEALED_PUBLIC_KEY,
                       .result = FIRST,
                       .result_y = SECOND,
                       .sources = {pk_handle(pk_sealed_key(index), PK_USE_RSA), [4] = PK_SMALL}});
  size_t e_bytes = PK_SEALED_E_BYTES;
  for (; e != NULL && e_bytes > n_bytes; --e_bytes) *e++ = 0;
  pk_output(device, FIRST, n, n_bytes, 0);
  pk_output(device, SECOND, e, e_bytes, 0);
  return pk_run(device);
}

static pk_status run_sealed(pk_device* device, const pk_rsa_key* key, pk_number input,
                            uint8_t* output) {
  const uint8_t handle = pk_handle(key->p, 0);
  const size_t bytes = put_modulus(device, stripped(key->n), 1);
  pk_put(device, FIRST, input, bytes);
  pk_lengths(device, bytes, 0, 0);
  pk_append_seeded(device, (pk_step){.operation = PK_OP_SEALED_RSA,
                                     .result = FIRST,
                                     .sources = {handle, FIRST, [4] = MODULUS}});
  if (device->call.error == PK_OK) {
    pk_expect_receipt(device, handle, pk_fold_number(input.bytes, input.length, 0));
  }
  return run_for_result(device, key->n, bytes, output, 1);
}

pk_status pk_rsa_private(pk_device* device, const pk_rsa_key* key, pk_number input,
                         uint8_t* output) {
  pk_step step = {
      .operation = PK_OP_RSA_PRIVATE, .result = FIRST, .sources = {MODULUS, FIRST, 0, SECOND}};
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  if (pk_is_sealed(key->p)) return run_sealed(device, key, input, output);
  const size_t bytes = put_modulus(device, key->n, 1), e_bytes = stated(device, key->e);
  pk_put(device, FIRST, input, bytes);
  pk_put(device, SECOND, key->e, e_bytes);
  put_crt(device, step.sources + 4, key, 5, bytes, e_bytes);
  pk_append_blind(device);
  pk_append(device, &step);
  return run_for_result(device, key->n, bytes, output, 1);
}
