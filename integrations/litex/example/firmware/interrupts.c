/* Signs with a deferred call, which the handler of the accelerator's interrupt completes. */
#include "board.h"
#include "example.h"
#include "vectors.h"

static pk_device* signer;
static volatile pk_status result;
static volatile uint32_t interrupts;

/* pk_poll fetches the signature, and lowers the interrupt. */
static void on_interrupt(void) {
  result = pk_poll(signer);
  ++interrupts;
}

/* The interrupt is unmasked only now, because a call may wait for earlier programs of its own. It
 * is a level, so it cannot be missed. */
static void complete(const char* name, uint32_t start, pk_status started) {
  const uint32_t returned = board_cycles();
  expect_status(name, started, PK_PENDING);
  result = PK_PENDING;
  interrupts = 0;
  board_set_interrupt(on_interrupt);
  uint32_t turns = 0;
  while (result == PK_PENDING) ++turns; /* other work would go here */
  const uint32_t end = board_cycles();
  board_set_interrupt(NULL);

  expect_status(name, result, PK_OK);
  board_print("  %s: started in %u cycles, done in %u; interrupts %u, turns of the main loop %u\n",
              name, returned - start, end - start, interrupts, turns);
}

void sign_under_interrupts(pk_device* device) {
  static uint8_t r[32], s[32], signature[PK_ED25519_SIGNATURE_BYTES];
  board_print("Signing under interrupts\n");
  signer = device;

  expect_status("p256", pk_prepare_curve(device, &pk_p256), PK_OK);
  uint32_t start = board_cycles();
  pk_defer(device);
  complete(
      "p256", start,
      pk_sign_deterministic(device, &pk_p256, p256_d, PK_SHA256, digest, pk_bytes(NULL, 0), r, s));
  expect_bytes("p256", r, p256_r);
  expect_bytes("p256", s, p256_s);

  expect_status("ed25519", pk_prepare_ed25519_key(device, ed25519_seed), PK_OK);
  start = board_cycles();
  pk_defer(device);
  complete("ed25519", start, pk_ed25519_sign(device, NULL, ed25519_seed, digest, signature));
  expect_bytes("ed25519", signature, ed25519_signature);
}
