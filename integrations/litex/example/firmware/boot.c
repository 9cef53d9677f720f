/* Judges signed images as a boot loader would: the true ones, and changed ones. */
#include "board.h"
#include "example.h"
#include "vectors.h"

static void check_each(pk_device* device, const image_case* image) {
  for (; image->name != NULL; ++image) {
    const uint32_t start = board_cycles();
    const image_verdict verdict = image_check(device, image->slot, image->key);
    const uint32_t cycles = board_cycles() - start;
    board_print("  %s: %s%s, in %u cycles\n", image->name,
                verdict == IMAGE_ACCEPTED ? "" : "refused as ", image_verdict_name(verdict),
                cycles);
    if (verdict != image->verdict) {
      board_print("FAILED: the right verdict is %s\n", image_verdict_name(image->verdict));
      board_exit(1);
    }
  }
}

void check_images(pk_device* device) {
  board_print("MCUboot images, Ed25519\n");
  expect_status("ed25519", pk_prepare_25519(device), PK_OK);
  check_each(device, ed25519_images);

  board_print("MCUboot images, P-256\n");
  expect_status("p256", pk_prepare_curve(device, &pk_p256), PK_OK);
  check_each(device, p256_images);
}
