/* Checks an image that MCUboot's imgtool has signed, with SHA-256 and either P-256 or Ed25519. It
 * needs the driver and nothing else. */
#ifndef MCUBOOT_IMAGE_H
#define MCUBOOT_IMAGE_H

#include "pkcore.h"

typedef enum {
  IMAGE_ACCEPTED,
  IMAGE_MALFORMED,     /* a magic number or a length is wrong, or a TLV is missing or repeated */
  IMAGE_OTHER_KEY,     /* it names another key than the trusted one */
  IMAGE_BAD_HASH,      /* it does not have the hash that it names */
  IMAGE_BAD_SIGNATURE, /* the trusted key has not signed that hash */
  IMAGE_UNCHECKED,     /* the accelerator failed, or the trusted key is not a valid one */
} image_verdict;

/* "accepted", "malformed" and so on. */
const char* image_verdict_name(image_verdict verdict);

/* `slot` starts with the image; nothing beyond its length is read. `key` is the trusted public key
 * in DER, as `imgtool getpub` prints it. */
image_verdict image_check(pk_device* device, pk_number slot, pk_number key);

/* Whether both have the same length and bytes. Its time depends on them. */
int same_bytes(pk_number a, pk_number b);

#endif
