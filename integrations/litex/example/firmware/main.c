#include "board.h"
#include "example.h"
#include "mcuboot_image.h"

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

int main(void) {
  static pk_device device;
  expect_status("pk_init", pk_init(&device, &board_platform), PK_OK);
  measure_operations(&device);
  sign_under_interrupts(&device);
  check_images(&device);
  board_exit(0);
}
