/* The inputs and the right answers. vectors.py writes their definitions. */
#ifndef VECTORS_H
#define VECTORS_H

#include "mcuboot_image.h"
#include "pkcore.h"

/* 16 KiB, and their SHA-256, which is what both keys sign. */
extern const pk_number message, digest;
extern const pk_number p256_d, p256_x, p256_y, p256_r, p256_s;
extern const pk_number ed25519_seed, ed25519_public, ed25519_signature;
extern const pk_number x25519_k, x25519_peer, x25519_secret;
extern const pk_number rsa_n, rsa_e, rsa_input, rsa_output;

typedef struct {
  const char* name;
  pk_number slot, key;
  image_verdict verdict;
} image_case;

/* Each ends with a case that has no name. */
extern const image_case p256_images[], ed25519_images[];

#endif
