/* The device's identity: a sealed P-256 key that follows from its secret. The two boot stages share
 * no memory, only the accelerator. run.py checks what the later one prints. */
#include "board.h"
#include "example.h"
#include "vectors.h"

enum { IDENTITY, ANOTHER };

/* A counter, and NO source of random bytes: the vault asks for some, and the system has none. The
 * derived key and its nonces do not rest on them, but its blinding does. Give it to no other call.
 */
static int not_random(void* context, uint8_t* bytes, size_t length) {
  static uint8_t counter;
  (void)context;
  for (size_t i = 0; i < length; ++i) bytes[i] = counter++;
  return 0;
}

static pk_platform with_stand_in(void) {
  pk_platform platform = board_platform;
  platform.random = not_random;
  return platform;
}

static pk_status derive(pk_device* device, unsigned index) {
  static const uint8_t label[] = "identity";
  return pk_derive_sealed_key(device, index, PK_FOR_ECDSA, &pk_p256,
                              pk_bytes(label, sizeof label - 1));
}

void derive_identity(void) {
  const pk_platform platform = with_stand_in();
  pk_device device;
  board_print("The first stage derives the identity, and locks derivation\n");
  expect_status("pk_init", pk_init(&device, &platform), PK_OK);
  expect_status("the derivation", derive(&device, IDENTITY), PK_OK);
  expect_status("the lock", pk_lock_derivation(&device), PK_OK);
}

void use_identity(void) {
  const pk_platform platform = with_stand_in();
  pk_device device;
  const pk_number key = pk_sealed_key(IDENTITY);
  uint8_t x[32], y[32], r[32], s[32];
  const pk_point q = {pk_bytes(x, sizeof x), pk_bytes(y, sizeof y)};
  const pk_number signature[] = {pk_bytes(r, sizeof r), pk_bytes(s, sizeof s)};
  board_print("A later stage signs with the identity\n");

  /* pk_init would erase the identity. */
  expect_status("pk_attach", pk_attach(&device, &platform), PK_OK);
  expect_status("the public key", pk_public_key(&device, &pk_p256, key, x, y), PK_OK);
  board_print("  public key: %x %x\n", &q.x, &q.y);
  expect_status("the signature", pk_sign(&device, &pk_p256, key, digest, r, s), PK_OK);
  board_print("  signature: %x %x\n", &signature[0], &signature[1]);
  expect_status("its verification",
                pk_verify(&device, &pk_p256, q, digest, signature[0], signature[1]), PK_OK);
  expect_status("a second derivation", derive(&device, ANOTHER), PK_LOCKED);
  board_print("  the signature is valid, and a second derivation is locked\n");
}
