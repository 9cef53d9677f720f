#include "board.h"
#include "example.h"
#include "mcuboot_image.h"
#include "pkcore_registers.h"

void expect_status(const char* what, pk_status status, pk_status right) {
  if (status == right) return;
  board_print("FAILED: %s is %s, and not %s\n", what, pk_status_name(status),
              pk_status_name(right));
  board_exit(1);
}

void expect_bytes(const char* what, const uint8_t* bytes, pk_number right) {
  if (same_bytes(pk_bytes(bytes, right.length), right)) return;
  board_print("FAILED: %s gave a wrong result\n", what);
  board_exit(1);
}

/* After a reset no slot may be read. Were the denial not acknowledged, the processor would stall
 * until LiteX's time-out, and read all ones. */
static void check_denial(void) {
  const uint32_t word = pk_mapped_read(board_platform.context, PK_REG_SLOTS);
  const uint32_t status = pk_mapped_read(board_platform.context, PK_REG_STATUS);
  if (word == 0 && (status & 1u << PK_STATUS_DENIED) != 0) return;
  board_print("FAILED: a denied read gave %u, and the status is %u\n", word, status);
  board_exit(1);
}

int main(void) {
  static pk_device device;
  check_denial();
  derive_identity();
  use_identity();
  if (board_resets() == 0) {
    board_print("Resetting the system\n");
    board_reset();
  }

  expect_status("pk_init", pk_init(&device, &board_platform), PK_OK);
  measure_operations(&device);
  sign_under_interrupts(&device);
  check_images(&device);
  board_exit(0);
}
