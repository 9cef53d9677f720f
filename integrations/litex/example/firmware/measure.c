/* Times one driver call of each kind. Before each, the processor's caches are emptied and the
 * pk_prepare_ call is made, so that no figure gains from the one before. */
#include "board.h"
#include "example.h"
#include "vectors.h"

typedef struct {
  const char* name;
  pk_status (*prepare)(pk_device* device); /* or NULL */
  pk_status (*call)(pk_device* device);
  const pk_number* answers[2]; /* what `output` then starts with */
} operation;

static uint8_t output[256] __attribute__((aligned(4)));

static pk_status prepare_p256(pk_device* device) { return pk_prepare_curve(device, &pk_p256); }
static pk_status prepare_rsa(pk_device* device) { return pk_prepare_rsa_modulus(device, rsa_n); }

static pk_status p256_sign(pk_device* device) {
  return pk_sign_deterministic(device, &pk_p256, p256_d, PK_SHA256, digest, pk_bytes(NULL, 0),
                               output, output + 32);
}

static pk_status p256_verify(pk_device* device) {
  return pk_verify(device, &pk_p256, (pk_point){p256_x, p256_y}, digest, p256_r, p256_s);
}

static pk_status ed25519_verify(pk_device* device) {
  return pk_ed25519_verify(device, NULL, ed25519_public, digest, ed25519_signature);
}

static pk_status x25519(pk_device* device) {
  return pk_x25519(device, x25519_k, x25519_peer, output);
}

static pk_status rsa_public(pk_device* device) {
  return pk_rsa_public(device, rsa_n, rsa_e, rsa_input, output);
}

static pk_status sha256(pk_device* device) { return pk_hash(device, PK_SHA256, message, output); }

static const operation operations[] = {
    {"p256_sign", prepare_p256, p256_sign, {&p256_r, &p256_s}},
    {"p256_verify", prepare_p256, p256_verify, {NULL}},
    {"ed25519_verify", pk_prepare_25519, ed25519_verify, {NULL}},
    {"x25519", pk_prepare_25519, x25519, {&x25519_secret}},
    {"rsa2048_public", prepare_rsa, rsa_public, {&rsa_output}},
    {"sha256_16k", NULL, sha256, {&digest}},
};

static void measure(pk_device* device, const operation* op) {
  board_flush_caches();
  if (op->prepare != NULL) expect_status(op->name, op->prepare(device), PK_OK);
  const uint32_t start = board_cycles();
  const pk_status status = op->call(device);
  const uint32_t cycles = board_cycles() - start;

  expect_status(op->name, status, PK_OK);
  const uint8_t* bytes = output;
  for (size_t i = 0; i < 2 && op->answers[i] != NULL; ++i) {
    expect_bytes(op->name, bytes, *op->answers[i]);
    bytes += op->answers[i]->length;
  }
  board_print("  %s: cpu_cycles %u, engine_cycles %u, program_cycles %u\n", op->name, cycles,
              pk_engine_cycles(device), pk_program_cycles(device));
}

void measure_operations(pk_device* device) {
  board_print("One prepared call of each kind\n");
  for (size_t i = 0; i < sizeof operations / sizeof operations[0]; ++i) {
    measure(device, &operations[i]);
  }
}
