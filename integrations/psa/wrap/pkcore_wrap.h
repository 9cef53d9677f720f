/* Glue that puts the driver into a packaged Mbed TLS, through the linker's --wrap. It needs the
 * static library, GCC or Clang, and the options in mbedtls2.wrap or mbedtls3.wrap. */
#ifndef PKCORE_WRAP_H
#define PKCORE_WRAP_H

#include <mbedtls/version.h>

#include "pkcore_psa_dispatch.h"
#include "pkcore_psa_internal.h"

#ifndef PK_WRAP_MBEDTLS
#define PK_WRAP_MBEDTLS MBEDTLS_VERSION_MAJOR
#endif

/* Declares the library's function and its replacement, with the type of `like`. */
#define PK_WRAPS(name, like) __typeof__(like) __real_##name, __wrap_##name

/* Each defines the replacement of a function that has an entry point's parameters. `dispatch` is a
 * macro of pkcore_psa_dispatch.h. */
#define PK_WRAP_IMPORT(name)                                                                \
  PK_WRAPS(name, pk_psa_import_entry);                                                      \
  psa_status_t __wrap_##name(const psa_key_attributes_t* attributes, const uint8_t* data,   \
                             size_t data_length, uint8_t* key, size_t size, size_t* length, \
                             size_t* bits) {                                                \
    PK_PSA_DISPATCH(import_key, attributes, data, data_length, key, size, length, bits);    \
    return __real_##name(attributes, data, data_length, key, size, length, bits);           \
  }

#define PK_WRAP_GENERATE(name)                                                                  \
  PK_WRAPS(name, pk_psa_generate_entry);                                                        \
  psa_status_t __wrap_##name(const psa_key_attributes_t* attributes, uint8_t* key, size_t size, \
                             size_t* length) {                                                  \
    PK_PSA_DISPATCH(generate_key, attributes, key, size, length);                               \
    return __real_##name(attributes, key, size, length);                                        \
  }

#define PK_WRAP_SIGN(name, dispatch, entry)                                                       \
  PK_WRAPS(name, pk_psa_sign_entry);                                                              \
  psa_status_t __wrap_##name(const psa_key_attributes_t* attributes, const uint8_t* key,          \
                             size_t key_length, psa_algorithm_t alg, const uint8_t* input,        \
                             size_t input_length, uint8_t* output, size_t size, size_t* length) { \
    dispatch(entry, attributes, key, key_length, alg, input, input_length, output, size, length); \
    return __real_##name(attributes, key, key_length, alg, input, input_length, output, size,     \
                         length);                                                                 \
  }

#define PK_WRAP_VERIFY(name, dispatch, entry)                                                  \
  PK_WRAPS(name, pk_psa_verify_entry);                                                         \
  psa_status_t __wrap_##name(const psa_key_attributes_t* attributes, const uint8_t* key,       \
                             size_t key_length, psa_algorithm_t alg, const uint8_t* input,     \
                             size_t input_length, const uint8_t* signature, size_t length) {   \
    dispatch(entry, attributes, key, key_length, alg, input, input_length, signature, length); \
    return __real_##name(attributes, key, key_length, alg, input, input_length, signature,     \
                         length);                                                              \
  }

/* A key as its entry points would get it. Only the start of an RSA key's buffer fits. */
typedef struct {
  psa_key_attributes_t attributes;
  uint8_t buffer[PK_MAX_CURVE_BYTES];
  size_t length;
} pk_wrap_key;

/* For what the library never passes to a function that can be wrapped. Returns whether `id` is a
 * key pair or a public key. Wipe the copy after its use. */
int pk_wrap_borrow(mbedtls_svc_key_id_t id, pk_wrap_key* key);
/* The check of the policy that the library would make, for an algorithm without wildcards. */
int pk_wrap_permits(const pk_wrap_key* key, psa_key_usage_t usage, psa_algorithm_t alg);

#endif
