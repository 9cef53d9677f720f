/* Which opaque key holds each of the device's stored keys. */
#include "pkcore_psa_internal.h"

static struct {
  pk_psa_serial owner[PK_KEYS]; /* 0 for none */
  uint32_t users[PK_KEYS];
  uint32_t reserved, unerased; /* a bit for each slot */
} table;

/* It outlives the table, so that an old serial never names a new key. */
static pk_psa_serial last_serial;

static uint32_t bit(unsigned slot) { return (uint32_t)1 << slot; }

static int is_free(unsigned slot) {
  return table.owner[slot] == 0 && !(table.reserved & bit(slot));
}

static int holds(pk_psa_serial serial, unsigned slot) {
  return serial != 0 && table.owner[slot] == serial;
}

void pk_psa_forget_slots(uint32_t reserved) {
  pk_psa_wipe(&table, sizeof table);
  table.reserved = reserved;
}

unsigned pk_psa_count_free_slots(void) {
  unsigned count = 0;
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) count += (unsigned)is_free(slot);
  return count;
}

pk_psa_serial pk_psa_take_slots(unsigned count) {
  if (pk_psa_count_free_slots() < count) return 0;
  ++last_serial;
  for (unsigned slot = 0; count > 0; ++slot) {
    if (!is_free(slot)) continue;
    table.owner[slot] = last_serial;
    table.users[slot] = 1;
    --count;
  }
  return last_serial;
}

unsigned pk_psa_find_slots(pk_psa_serial serial, unsigned slots[PK_PSA_RSA_SLOTS]) {
  unsigned count = 0;
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) {
    if (holds(serial, slot)) slots[count++] = slot;
  }
  return count;
}

static void free_slot(unsigned slot) {
  if (table.owner[slot] != 0) table.unerased |= bit(slot);
  table.owner[slot] = 0;
}

void pk_psa_add_user(pk_psa_serial serial) {
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) {
    if (holds(serial, slot)) ++table.users[slot];
  }
}

void pk_psa_remove_user(pk_psa_serial serial) {
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) {
    if (holds(serial, slot) && --table.users[slot] == 0) free_slot(slot);
  }
}

void pk_psa_free_key(pk_psa_serial serial) {
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) {
    if (holds(serial, slot)) free_slot(slot);
  }
}

void pk_psa_free_all_keys(void) {
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) free_slot(slot);
}

pk_status pk_psa_sweep(pk_device* device) {
  for (unsigned slot = 0; table.unerased != 0; ++slot) {
    if (!(table.unerased & bit(slot))) continue;
    const pk_status status = pk_erase_key(device, slot);
    if (status != PK_OK) return status;
    table.unerased &= ~bit(slot);
  }
  return PK_OK;
}
