/* Inside the driver: moves words between memory and the registers, for pkcore_device.c.
 *
 * A run of words has a loop for mapped registers, which calls nothing, and one for any platform. */
#ifndef PKCORE_WORDS_H
#define PKCORE_WORDS_H

#include "pkcore_program.h"

#define BIT(position) ((uint32_t)1 << (position))

/* C99 has no way to take four bytes as one word, so other compilers move them singly. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint32_t __attribute__((may_alias)) four_bytes;
PK_INLINE int holds_words(const void* memory) { return (uintptr_t)memory % 4 == 0; }
#else
typedef uint32_t four_bytes;
PK_INLINE int holds_words(const void* memory) { return (void)memory, 0; }
#endif

/* The functions that every call runs lie together, so that they do not push each other out of a
 * small instruction cache. */
#if defined(__GNUC__) && defined(__ELF__)
#define COMMON __attribute__((section(".text.pk_common")))
#else
#define COMMON
#endif

enum { BLOCK_WORDS = 32 };

PK_INLINE uint32_t big_endian(const uint8_t* bytes) {
  return bytes[3] | (uint32_t)bytes[2] << 8 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[0] << 24;
}

PK_INLINE uint32_t swapped(uint32_t word) {
  word = word << 16 | word >> 16;
  return (word & 0x00ff00ff) << 8 | (word >> 8 & 0x00ff00ff);
}

PK_INLINE void unpack(uint8_t* bytes, uint32_t word) {
  bytes[0] = (uint8_t)word;
  bytes[1] = (uint8_t)(word >> 8);
  bytes[2] = (uint8_t)(word >> 16);
  bytes[3] = (uint8_t)(word >> 24);
}

/* Through a volatile pointer, so that the compiler neither drops it nor calls memset. */
static void wipe(void* memory, size_t length) {
  volatile uint8_t* bytes = memory;
  while (length > 0) bytes[--length] = 0;
}

static void wipe_words(volatile uint32_t* words, size_t count) {
  while (count > 0) words[--count] = 0;
}

COMMON static uint32_t get(const pk_device* device, uint32_t offset) {
  if (device->mapped != NULL) return device->mapped[offset / 4];
  return device->platform.read(device->platform.context, offset);
}

COMMON PK_APART void set(const pk_device* device, uint32_t offset, uint32_t value) {
  if (device->mapped != NULL) {
    device->mapped[offset / 4] = value;
  } else {
    device->platform.write(device->platform.context, offset, value);
  }
}

/* ---- Writing ---- */

/* A number's highest bytes, fewer than four. */
PK_INLINE uint32_t top_word(const uint8_t* bytes, size_t length) {
  uint32_t word = 0;
  for (size_t i = 0; i < length; ++i) word = word << 8 | bytes[i];
  return word;
}

PK_APART void write_any_number(const pk_device* device, uint32_t at, const uint8_t* bytes,
                               size_t length, size_t padded) {
  const size_t end = at + padded;
  const pk_platform* platform = &device->platform;
  for (; length >= 4; length -= 4, at += 4) {
    platform->write(platform->context, at, big_endian(bytes + length - 4));
  }
  for (uint32_t word = top_word(bytes, length); at < end; at += 4, word = 0) {
    platform->write(platform->context, at, word);
  }
}

/* A big-endian number, and zeros up to `padded` bytes. */
COMMON PK_APART void write_number(const pk_device* device, uint32_t at, const uint8_t* bytes,
                                  size_t length, size_t padded) {
  if (device->mapped == NULL) {
    write_any_number(device, at, bytes, length, padded);
    return;
  }
  volatile uint32_t *to = device->mapped + at / 4, *end = to + (padded + 3) / 4;
  for (; length >= 8; length -= 8, to += 2) {
    to[0] = big_endian(bytes + length - 4);
    to[1] = big_endian(bytes + length - 8);
  }
  if (to == end) return;
  if (length >= 4) *to++ = big_endian(bytes + length - 4);
  for (uint32_t word = top_word(bytes, length % 4); to != end; word = 0) *to++ = word;
}

PK_APART void write_any_bytes(const pk_device* device, uint32_t at, const uint8_t* bytes,
                              size_t length) {
  uint32_t last = 0;
  if (device->mapped != NULL) {
    for (; length >= 4; length -= 4, bytes += 4, at += 4) device->mapped[at / 4] = pk_word(bytes);
  }
  const pk_platform* platform = &device->platform;
  for (; length >= 4; length -= 4, bytes += 4, at += 4) {
    const uint32_t word =
        holds_words(bytes) ? *(const four_bytes*)(const void*)bytes : pk_word(bytes);
    platform->write(platform->context, at, word);
  }
  for (size_t lane = 0; lane < length; ++lane) last |= (uint32_t)bytes[lane] << 8 * lane;
  if (length > 0) set(device, at, last);
}

PK_INLINE void write_bytes(const pk_device* device, uint32_t at, const uint8_t* bytes,
                           size_t length) {
  if (device->mapped != NULL && holds_words(bytes)) {
    volatile uint32_t* to = device->mapped + at / 4;
    for (; length >= 16; length -= 16, bytes += 16, at += 16, to += 4) {
      const four_bytes* from = (const void*)bytes;
      to[0] = from[0];
      to[1] = from[1];
      to[2] = from[2];
      to[3] = from[3];
    }
  }
  if (length > 0) write_any_bytes(device, at, bytes, length);
}

/* ---- Reading ---- */

/* Done, with no reset since the last zeroize and no access denied. */
PK_INLINE int is_sound(uint32_t status) {
  const uint32_t flags =
      BIT(PK_STATUS_BUSY) | BIT(PK_STATUS_DONE) | BIT(PK_STATUS_DENIED) | BIT(PK_STATUS_FRESH);
  return (status & flags) == BIT(PK_STATUS_DONE);
}

/* Bytes `from` to `to` of a result, which the words from `from` on hold. */
PK_INLINE void scatter(uint8_t* bytes, size_t length, int in_order, const uint32_t* words,
                       size_t from, size_t to) {
  for (; from + 4 <= to; from += 4, ++words) {
    unpack(bytes + (in_order ? from : length - 4 - from), in_order ? *words : swapped(*words));
  }
  for (; from < to; ++from) {
    bytes[in_order ? from : length - 1 - from] = (uint8_t)(*words >> 8 * (from % 4));
  }
}

PK_APART int read_blocks(const pk_device* device, uint32_t at, uint8_t* bytes, size_t length,
                         int in_order) {
  uint32_t block[BLOCK_WORDS];
  int sound = 1;
  for (size_t done = 0; done < length && sound; done += sizeof block) {
    const size_t part = length - done < sizeof block ? length - done : sizeof block;
    device->platform.read_words(device->platform.context, at + (uint32_t)done, block,
                                (part + 3) / 4);
    scatter(bytes, length, in_order, block, done, done + part);
    sound = is_sound(get(device, PK_REG_STATUS));
  }
  wipe_words(block, BLOCK_WORDS);
  return sound;
}

PK_APART int read_any(const pk_device* device, uint32_t at, uint8_t* bytes, size_t length,
                      int in_order) {
  const pk_platform* platform = &device->platform;
  if (platform->read_words != NULL) return read_blocks(device, at, bytes, length, in_order);
  for (size_t done = 0; done < length; done += 4) {
    const uint32_t word = platform->read(platform->context, at + (uint32_t)done);
    scatter(bytes, length, in_order, &word, done, done + 4 < length ? done + 4 : length);
    if (!is_sound(platform->read(platform->context, PK_REG_STATUS))) return 0;
  }
  return 1;
}

/* A byte string in its own order, or else a big-endian number. Returns 0 if a reset came in
 * between. After one, a read of a slot is denied, which can be a bus fault, so the status is read
 * after each access. */
PK_INLINE int read_slot(const pk_device* device, uint32_t at, uint8_t* bytes, size_t length,
                        int in_order) {
  const volatile uint32_t* mapped = device->mapped;
  if (mapped == NULL || !holds_words(bytes) || length % 4 != 0) {
    return read_any(device, at, bytes, length, in_order);
  }
  const volatile uint32_t* from = mapped + at / 4;
  four_bytes *low = (void*)bytes, *high = low + length / 4;
  if (in_order) {
    while (low != high) {
      *low++ = *from++;
      if (!is_sound(mapped[PK_REG_STATUS / 4])) return 0;
    }
  } else {
    while (low != high) {
      *--high = swapped(*from++);
      if (!is_sound(mapped[PK_REG_STATUS / 4])) return 0;
    }
  }
  return 1;
}

/* ---- Comparing ---- */

/* Of public bytes, with a copy that is aligned. */
PK_INLINE int is_same(const uint8_t* bytes, const uint32_t* copy, size_t length) {
  if (holds_words(bytes)) {
    for (; length >= 8; length -= 8, bytes += 8, copy += 2) {
      const four_bytes* words = (const void*)bytes;
      if (words[0] != copy[0] || words[1] != copy[1]) return 0;
    }
  }
  for (size_t i = 0; i < length; ++i) {
    if (bytes[i] != ((const uint8_t*)copy)[i]) return 0;
  }
  return 1;
}

#endif
