/* A PSA Crypto driver for pk_accelerator: C99, with no allocation. See docs/psa.md.
 *
 * An application calls pk_psa_attach once, and then the psa_* functions. The entry points below
 * are for the library. None of them calls the library back. */
#ifndef PKCORE_PSA_H
#define PKCORE_PSA_H

#include <psa/crypto.h>

#include "pkcore.h"
#include "pkcore_psa_hash.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From the vendors' range; pkcore_opaque.json has it too. */
#define PK_PSA_LOCATION ((psa_key_location_t)0x80706b)
/* Of a key inside the device: sealed if it has a vault, and else in write-only slots. Neither
 * outlives a reset, so none is persistent. */
#define PK_PSA_LIFETIME \
  PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(PSA_KEY_PERSISTENCE_VOLATILE, PK_PSA_LOCATION)

typedef struct {
  /* After pk_init or pk_attach, and valid until pk_psa_detach. The driver starts it again after a
   * reset. */
  pk_device* device;
  /* Bit i keeps stored key i for the application's own calls of pkcore.h. Sealed keys need no
   * such bit: the driver takes only empty places, the highest first. */
  uint32_t reserved_keys;
  /* Held around each use of the device, and never taken twice. NULL if there is one thread. */
  void (*lock)(void* context);
  void (*unlock)(void* context);
  void* context;
} pk_psa_config;

/* No other thread may be in a psa_* call during these two. Without a device, the library does all
 * the work. Attaching twice, or a device that is not ready, is PSA_ERROR_BAD_STATE. */
psa_status_t pk_psa_attach(const pk_psa_config* config);
/* Erases the opaque keys too. It detaches even if that fails. */
psa_status_t pk_psa_detach(void);

/* Erases every opaque key and frees its slots. Its identifier must still be destroyed. Keys that
 * others have sealed stay. */
psa_status_t pk_psa_erase_keys(void);
/* A key on a curve takes one slot, and an RSA key five. With a vault it counts the empty places,
 * and any key takes one. */
unsigned pk_psa_free_slots(void);

/* ---- Entry points ---- */

psa_status_t pkcore_transparent_hash_compute(psa_algorithm_t alg, const uint8_t* input,
                                             size_t input_length, uint8_t* hash, size_t hash_size,
                                             size_t* hash_length);
psa_status_t pkcore_transparent_hash_setup(pkcore_transparent_hash_operation_t* operation,
                                           psa_algorithm_t alg);
psa_status_t pkcore_transparent_hash_clone(const pkcore_transparent_hash_operation_t* source,
                                           pkcore_transparent_hash_operation_t* target);
psa_status_t pkcore_transparent_hash_update(pkcore_transparent_hash_operation_t* operation,
                                            const uint8_t* input, size_t input_length);
psa_status_t pkcore_transparent_hash_finish(pkcore_transparent_hash_operation_t* operation,
                                            uint8_t* hash, size_t hash_size, size_t* hash_length);
psa_status_t pkcore_transparent_hash_abort(pkcore_transparent_hash_operation_t* operation);

typedef psa_status_t pk_psa_import_entry(const psa_key_attributes_t* attributes,
                                         const uint8_t* data, size_t data_length, uint8_t* key,
                                         size_t key_size, size_t* key_length, size_t* bits);
pk_psa_import_entry pkcore_transparent_import_key, pkcore_opaque_import_key;

typedef psa_status_t pk_psa_generate_entry(const psa_key_attributes_t* attributes, uint8_t* key,
                                           size_t key_size, size_t* key_length);
pk_psa_generate_entry pkcore_transparent_generate_key, pkcore_opaque_generate_key;

/* An opaque key's private half never leaves, so its export is PSA_ERROR_NOT_SUPPORTED. A copy
 * shares the original's slots, until the last of them is destroyed. */
typedef psa_status_t pk_psa_export_entry(const psa_key_attributes_t* attributes, const uint8_t* key,
                                         size_t key_length, uint8_t* data, size_t data_size,
                                         size_t* data_length);
pk_psa_export_entry pkcore_transparent_export_public_key, pkcore_opaque_export_public_key;
pk_psa_export_entry pkcore_opaque_export_key, pkcore_opaque_copy_key;

/* The entry points for a message take PSA_ALG_PURE_EDDSA alone. For the other algorithms, the
 * library calls those for hashes, and then the one for a hash's signature. */
typedef psa_status_t pk_psa_sign_entry(const psa_key_attributes_t* attributes, const uint8_t* key,
                                       size_t key_length, psa_algorithm_t alg, const uint8_t* input,
                                       size_t input_length, uint8_t* output, size_t output_size,
                                       size_t* output_length);
pk_psa_sign_entry pkcore_transparent_sign_hash, pkcore_opaque_sign_hash;
pk_psa_sign_entry pkcore_transparent_sign_message, pkcore_opaque_sign_message;
/* The input is the peer's key, and the output is the shared secret. */
pk_psa_sign_entry pkcore_transparent_key_agreement, pkcore_opaque_key_agreement;

typedef psa_status_t pk_psa_verify_entry(const psa_key_attributes_t* attributes, const uint8_t* key,
                                         size_t key_length, psa_algorithm_t alg,
                                         const uint8_t* input, size_t input_length,
                                         const uint8_t* signature, size_t signature_length);
pk_psa_verify_entry pkcore_transparent_verify_hash, pkcore_opaque_verify_hash;
pk_psa_verify_entry pkcore_transparent_verify_message, pkcore_opaque_verify_message;

/* The size of an opaque key's buffer. Pass the data's length for an import, and else 0. */
psa_status_t pkcore_opaque_get_key_buffer_size(const psa_key_attributes_t* attributes,
                                               size_t data_length, size_t* key_size);
/* Call it once for each buffer that an import, a generation or a copy has filled. It ignores a
 * stale buffer. If the device fails, the slots are erased at its next use. */
psa_status_t pkcore_opaque_destroy_key(const psa_key_attributes_t* attributes, const uint8_t* key,
                                       size_t key_length);

#ifdef __cplusplus
}
#endif

#endif
