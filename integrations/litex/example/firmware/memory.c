/* GCC calls these even in freestanding code. They move bytes, as a small C library's do. */
#include <stddef.h>
#include <stdint.h>

void* memcpy(void* to, const void* from, size_t length) {
  for (size_t i = 0; i < length; ++i) ((uint8_t*)to)[i] = ((const uint8_t*)from)[i];
  return to;
}

void* memset(void* to, int value, size_t length) {
  for (size_t i = 0; i < length; ++i) ((uint8_t*)to)[i] = (uint8_t)value;
  return to;
}
