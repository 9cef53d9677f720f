/* The first statement of a function of the library that has an entry point's parameters. It
 * returns the driver's answer, or goes on to the library's own code. */
#ifndef PKCORE_PSA_DISPATCH_H
#define PKCORE_PSA_DISPATCH_H

#include "pkcore_psa.h"

static inline int pk_psa_is_at(const psa_key_attributes_t* attributes,
                               psa_key_location_t location) {
  return PSA_KEY_LIFETIME_GET_LOCATION(psa_get_key_lifetime(attributes)) == location;
}

#define PK_PSA_TRY(call)                                  \
  do {                                                    \
    const psa_status_t answer = (call);                   \
    if (answer != PSA_ERROR_NOT_SUPPORTED) return answer; \
  } while (0)

#define PK_PSA_OPAQUE(entry, attributes, ...)                \
  do {                                                       \
    if (pk_psa_is_at(attributes, PK_PSA_LOCATION)) {         \
      return pkcore_opaque_##entry(attributes, __VA_ARGS__); \
    }                                                        \
  } while (0)

#define PK_PSA_DISPATCH(entry, attributes, ...)                        \
  do {                                                                 \
    PK_PSA_OPAQUE(entry, attributes, __VA_ARGS__);                     \
    if (pk_psa_is_at(attributes, PSA_KEY_LOCATION_LOCAL_STORAGE)) {    \
      PK_PSA_TRY(pkcore_transparent_##entry(attributes, __VA_ARGS__)); \
    }                                                                  \
  } while (0)

/* For sign_message and verify_message, which leave the other algorithms to the library. */
#define PK_PSA_DISPATCH_MESSAGE(entry, attributes, key, key_length, alg, ...) \
  do {                                                                        \
    if ((alg) == PSA_ALG_PURE_EDDSA) {                                        \
      PK_PSA_DISPATCH(entry, attributes, key, key_length, alg, __VA_ARGS__);  \
    }                                                                         \
  } while (0)

/* For the hashes of a build in which the driver is registered. */
static inline psa_status_t pk_psa_claim(unsigned* owner, unsigned id, psa_status_t status) {
  if (status == PSA_SUCCESS) *owner = id;
  return status;
}

#define PK_PSA_CLAIM(operation, call) \
  pk_psa_claim(&(operation)->id, PKCORE_TRANSPARENT_DRIVER_ID, call)
#define PK_PSA_OWNS(operation) ((operation)->id == PKCORE_TRANSPARENT_DRIVER_ID)

#endif
