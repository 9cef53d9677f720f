#include "marks.h"

#include <valgrind/memcheck.h>

void tb_mark_secret(void* bytes, size_t length) { VALGRIND_MAKE_MEM_UNDEFINED(bytes, length); }

int tb_is_secret(const void* bytes, size_t length) {
  unsigned char undefined[1024] = {0};
  if (length > sizeof undefined || VALGRIND_GET_VBITS(bytes, undefined, length) != 1) return 0;
  for (size_t i = 0; i < length; ++i) {
    if (undefined[i] != 0xff) return 0;
  }
  return 1;
}

int tb_reveal(int verdict) {
  int bit = verdict != 0;
  VALGRIND_MAKE_MEM_DEFINED(&bit, sizeof bit);
  return bit;
}
