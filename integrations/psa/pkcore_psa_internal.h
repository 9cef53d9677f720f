/* What the PSA driver's files share. */
#ifndef PKCORE_PSA_INTERNAL_H
#define PKCORE_PSA_INTERNAL_H

#include "pkcore_psa.h"
#include "pkcore_registers.h"

/* An opaque key is no longer in its slots. */
#define PK_PSA_STALE PSA_ERROR_INVALID_HANDLE

static inline void pk_psa_copy(uint8_t* to, pk_number from) {
  for (size_t i = 0; i < from.length; ++i) to[i] = from.bytes[i];
}

/* Through a volatile pointer, so that the compiler does not drop it. */
static inline void pk_psa_wipe(void* memory, size_t length) {
  volatile uint8_t* bytes = memory;
  while (length > 0) bytes[--length] = 0;
}

static inline int pk_psa_equal(const uint8_t* a, const uint8_t* b, size_t length) {
  unsigned difference = 0;
  for (size_t i = 0; i < length; ++i) difference |= (unsigned)(a[i] ^ b[i]);
  return difference == 0;
}

/* ---- The device: pkcore_psa_device.c ---- */

/* Takes the lock, and makes the device ready. Call pk_psa_leave whatever it returns. Without a
 * device it returns `if_detached`. */
psa_status_t pk_psa_enter(pk_device** device, psa_status_t if_detached);
/* Starts the device again if `status` says that it was lost, releases the lock, returns `status`.
 */
psa_status_t pk_psa_leave(psa_status_t status);
psa_status_t pk_psa_status(pk_status status);

static inline int pk_psa_has(const pk_device* device, unsigned capability) {
  return (device->capabilities >> capability & 1) != 0;
}

/* Of the longest modulus; 0 without that engine. */
static inline size_t pk_psa_modulus_bytes(const pk_device* device) {
  if (!pk_psa_has(device, PK_CAPABILITIES_MONTGOMERY)) return 0;
  return device->capabilities >> PK_CAPABILITIES_MAX_BYTES & 0x3ff;
}

/* Whether the hash engine has that algorithm: pkcore_psa_hash.c */
int pk_psa_find_sha(psa_algorithm_t alg, pk_sha* sha);

/* ---- Keys ---- */

#define PK_PSA_MAX_POINT_BYTES (1 + 2 * PK_MAX_CURVE_BYTES)

typedef struct pk_psa_scheme pk_psa_scheme;

/* A key during one call. It points into the library's buffer, or at stored or sealed keys. */
typedef struct {
  pk_device* device;
  const pk_psa_scheme* scheme;
  const pk_curve* curve;
  size_t bits;
  size_t bytes, public_bytes; /* of a curve's private key or of n; of a curve's public key */
  int is_pair;
  pk_number secret;
  const uint8_t* public_key; /* NULL until it is known */
  pk_rsa_key rsa;
  uint8_t point[PK_PSA_MAX_POINT_BYTES]; /* a public key that the device has computed */
} pk_psa_key;

/* A signature, its verification, or a key agreement. */
typedef struct {
  psa_algorithm_t alg;
  int is_message;
  pk_number input, signature;
  uint8_t* output;
  size_t output_size;
  size_t* output_length;
} pk_psa_request;

typedef psa_status_t pk_psa_operation(pk_psa_key* key, const pk_psa_request* request);

/* For a call that has written `length` bytes of the request's output, if it has succeeded. */
static inline psa_status_t pk_psa_finish(pk_status status, const pk_psa_request* request,
                                         size_t length) {
  if (status == PK_OK) *request->output_length = length;
  return pk_psa_status(status);
}

/* One kind of key. A function that it lacks is NULL. */
struct pk_psa_scheme {
  int (*fits)(const pk_psa_key* key); /* the device */
  psa_status_t (*validate)(const pk_psa_key* key);
  void (*normalize)(const pk_psa_key* key, uint8_t* buffer);
  /* These two fill key->point. Without `secret`, the new key becomes stored key `index`. */
  pk_status (*generate)(pk_psa_key* key, uint8_t* secret, unsigned index);
  pk_status (*derive)(pk_psa_key* key);
  pk_psa_operation *sign, *verify, *agree;
};

extern const pk_psa_scheme pk_psa_weierstrass, pk_psa_x25519, pk_psa_ed25519, pk_psa_rsa;

/* pkcore_psa_key.c. These two start `key` afresh. The first takes the attributes' type and size.
 * The second takes a key in PSA's format of export, whose size the attributes may leave out. */
psa_status_t pk_psa_describe(pk_psa_key* key, const psa_key_attributes_t* attributes);
psa_status_t pk_psa_read(pk_psa_key* key, const psa_key_attributes_t* attributes, pk_number data);
/* The numbers and the size of an RSA key that has been described. */
psa_status_t pk_psa_read_rsa_key(pk_psa_key* key, pk_number der, int is_pair);
/* pk_psa_enter, for a key that the device must be able to use. */
psa_status_t pk_psa_enter_with(pk_psa_key* key, psa_status_t if_detached);
/* Sets key->public_key, on a curve. */
psa_status_t pk_psa_need_public_key(pk_psa_key* key);
/* PSA_ERROR_BUFFER_TOO_SMALL, or copies the bytes. */
psa_status_t pk_psa_output(pk_number bytes, uint8_t* output, size_t size, size_t* length);

/* pkcore_psa_opaque.c. Like pk_psa_enter_with, for an opaque key's buffer. */
psa_status_t pk_psa_enter_opaque(pk_psa_key* key, const psa_key_attributes_t* attributes,
                                 pk_number buffer);

/* ---- RSA: pkcore_psa_der.c and pkcore_psa_padding.c ---- */

/* RFC 8017's RSAPrivateKey or RSAPublicKey. Returns whether it is one. */
int pk_psa_read_rsa(pk_rsa_key* key, pk_number der, int is_pair);
/* Returns the RSAPublicKey's length. With NULL it writes nothing. */
size_t pk_psa_write_rsa_public(const pk_rsa_key* key, uint8_t* der);

/* Of a block as long as n. Checking it overwrites it. */
psa_status_t pk_psa_pad(const pk_psa_key* key, const pk_psa_request* request, uint8_t* block);
psa_status_t pk_psa_check_padding(const pk_psa_key* key, const pk_psa_request* request,
                                  uint8_t* block);
/* Whether the driver has the request's padding, and the digest suits it. */
psa_status_t pk_psa_check_rsa_request(const pk_psa_key* key, const pk_psa_request* request);

/* ---- Sealed keys: pkcore_psa_sealed.c. Hold the lock. ---- */

/* Seals the key, or a new one, in that empty place, for the use that the policy permits. It fills
 * key->point, on a curve. */
psa_status_t pk_psa_seal(pk_psa_key* key, const psa_key_attributes_t* attributes, int generate,
                         unsigned place);
/* PSA_ERROR_NOT_PERMITTED unless the RSA key there is the one that pk_psa_seal last put there. */
psa_status_t pk_psa_check_sealed_rsa(pk_device* device, unsigned place);
/* Destroys what pk_psa_seal last put there. Any other key stays, and that is PK_OK too. */
pk_status pk_psa_destroy_sealed(pk_device* device, unsigned place);

/* ---- Who holds each slot: pkcore_psa_slots.c. Hold the lock. ----
 *
 * With a vault, a slot is the place of a sealed key. */

#define PK_PSA_RSA_SLOTS 5

/* Never 0, and never the same twice. */
typedef uint64_t pk_psa_serial;

/* For a device that has no opaque key. */
void pk_psa_reset_slots(const pk_psa_config* config);
/* Whether that device has a vault with places. */
int pk_psa_seals(void);
/* Forgets the keys in all slots but these, and erases none. */
void pk_psa_keep_slots(uint32_t slots);
unsigned pk_psa_count_free_slots(pk_device* device);
/* Without a vault. 0 if there are not so many. */
pk_psa_serial pk_psa_take_slots(pk_device* device, unsigned count);
/* With one. The first returns whether there is an empty place. Take it once the key is sealed. */
int pk_psa_find_place(pk_device* device, unsigned* place);
pk_psa_serial pk_psa_take_place(unsigned place);
/* Returns how many slots the key holds, and lists them in rising order. */
unsigned pk_psa_find_slots(pk_psa_serial serial, unsigned slots[PK_PSA_RSA_SLOTS]);
/* The key's last user frees its slots. */
void pk_psa_add_user(pk_psa_serial serial);
void pk_psa_remove_user(pk_psa_serial serial);
/* Whatever users it has. */
void pk_psa_free_key(pk_psa_serial serial);
void pk_psa_free_all_keys(void);
/* Erases the slots that were freed. A slot stays on that list until its erasure succeeds. */
pk_status pk_psa_sweep(pk_device* device);

#endif
