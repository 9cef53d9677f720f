/* Which opaque key holds each of the device's stored keys, or each place of its vault. */
#include "pkcore_psa_internal.h"

typedef char places_fit_the_table[PK_SEALED_KEYS <= PK_KEYS ? 1 : -1];

static struct {
  pk_psa_serial owner[PK_KEYS]; /* 0 for none */
  uint32_t users[PK_KEYS];
  uint32_t reserved, unerased; /* a bit for each slot */
  int seals;
} table;

/* It outlives the table, so that an old serial never names a new key. */
static pk_psa_serial last_serial;

static uint32_t bit(unsigned slot) { return (uint32_t)1 << slot; }

/* A bit for each. Others seal keys too, so only the vault knows which of its places are empty. */
static uint32_t free_slots(pk_device* device) {
  if (table.seals) return (bit(device->sealed_keys) - 1) & ~pk_sealed_keys(device);
  uint32_t slots = 0;
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) {
    if (table.owner[slot] == 0) slots |= bit(slot);
  }
  return slots & ~table.reserved;
}

static int holds(pk_psa_serial serial, unsigned slot) {
  return serial != 0 && table.owner[slot] == serial;
}

void pk_psa_reset_slots(const pk_psa_config* config) {
  pk_psa_keep_slots(0);
  table.reserved = config->reserved_keys;
  table.seals = config->device->sealed_keys > 0;
}

int pk_psa_seals(void) { return table.seals; }

void pk_psa_keep_slots(uint32_t slots) {
  table.unerased &= slots;
  for (unsigned slot = 0; slot < PK_KEYS; ++slot) {
    if (!(slots & bit(slot))) table.owner[slot] = 0;
  }
}

unsigned pk_psa_count_free_slots(pk_device* device) {
  unsigned count = 0;
  for (uint32_t slots = free_slots(device); slots != 0; slots >>= 1) count += slots & 1;
  return count;
}

static void take(unsigned slot) {
  table.owner[slot] = last_serial;
  table.users[slot] = 1;
}

pk_psa_serial pk_psa_take_slots(pk_device* device, unsigned count) {
  if (pk_psa_count_free_slots(device) < count) return 0;
  const uint32_t slots = free_slots(device);
  ++last_serial;
  for (unsigned slot = 0; count > 0; ++slot) {
    if (!(slots & bit(slot))) continue;
    take(slot);
    --count;
  }
  return last_serial;
}

/* The highest, since applications count from 0. */
int pk_psa_find_place(pk_device* device, unsigned* place) {
  const uint32_t places = free_slots(device);
  for (*place = 0; places >> *place > 1;) ++*place;
  return places != 0;
}

pk_psa_serial pk_psa_take_place(unsigned place) {
  ++last_serial;
  take(place);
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
    const pk_status status = (table.seals ? pk_psa_destroy_sealed : pk_erase_key)(device, slot);
    if (status != PK_OK) return status;
    table.unerased &= ~bit(slot);
  }
  return PK_OK;
}
