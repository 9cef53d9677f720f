/* The state of a hash in pieces. psa/crypto.h includes this, so it stands apart. */
#ifndef PKCORE_PSA_HASH_H
#define PKCORE_PSA_HASH_H

#include "pkcore.h"

typedef pk_hash_context pkcore_transparent_hash_operation_t;

#endif
