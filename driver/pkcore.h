/* The firmware driver of pk_accelerator: C99, no allocation, no library. See docs/driver.md.
 *
 * Numbers are big-endian byte strings. An input may have any length and any leading zeros; an
 * output has the length that its function names, and means nothing unless the call succeeds.
 * One pk_device serves one caller at a time. */
#ifndef PKCORE_H
#define PKCORE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PK_MAX_BYTES 512      /* of a modulus or an exponent */
#define PK_MAX_CURVE_BYTES 72 /* of a coordinate or a scalar */
#define PK_KEYS 12            /* write-only slots for stored keys */

typedef enum {
  /* These seven are the engines' own codes. */
  PK_OK,
  PK_OUT_OF_RANGE,
  PK_NOT_ON_CURVE,
  PK_NOT_IN_SUBGROUP,
  PK_BAD_MODULUS,
  PK_UNSUPPORTED,
  PK_BAD_INPUT,

  PK_BAD_SIGNATURE, /* the signature is not valid */
  PK_BAD_NONCE,     /* the nonce is not in 1..n-1, or made r or s zero: sign again with another */
  PK_WRITE_ONLY,    /* a stored key stands where a public number must */
  PK_NO_RANDOM,     /* the source of random bytes is missing, or failed */
  PK_PENDING,       /* a deferred call has started, and is not finished */
  PK_BUSY,          /* nothing was done, because a deferred call is not finished */
  PK_ABORTED,
  PK_TIMEOUT,   /* the operation was aborted after max_polls */
  PK_NO_DEVICE, /* no such accelerator answers, or it was reset or meddled with: call pk_init */
} pk_status;

/* "ok", "out_of_range" and so on. */
const char* pk_status_name(pk_status status);

/* ---- Numbers and curves ---- */

typedef struct {
  const uint8_t* bytes;
  size_t length;
  unsigned key; /* 0, or 1 + the index of a stored key, which then stands for the bytes */
} pk_number;

static inline pk_number pk_bytes(const uint8_t* bytes, size_t length) {
  const pk_number number = {bytes, length, 0};
  return number;
}

/* A stored key may be a private key, a nonce, a secret scalar or exponent, or an RSA CRT value. */
static inline pk_number pk_stored_key(unsigned index) {
  /* NOLINTNEXTLINE(modernize-use-nullptr): this is C */
  const pk_number number = {NULL, 0, (index < PK_KEYS ? index : PK_KEYS) + 1};
  return number;
}

typedef struct {
  pk_number x, y;
} pk_point;

typedef enum {
  PK_CURVE_PRIME,   /* y^2 = x^3 + ax + b modulo p */
  PK_CURVE_BINARY,  /* y^2 + xy = x^3 + ax^2 + b over NIST's GF(2^field_bits) */
  PK_CURVE_KOBLITZ, /* NIST's K curve of that field */
} pk_curve_kind;

/* The driver trusts a curve's parameters: n is an odd prime, and the order of (gx, gy). */
typedef struct {
  const char* name;
  pk_curve_kind kind;
  uint16_t field_bits, order_bits;
  uint32_t cofactor;
  const uint8_t* p;               /* pk_field_bytes long; NULL on a binary curve */
  const uint8_t *a, *b, *gx, *gy; /* pk_field_bytes long */
  const uint8_t* n;               /* pk_order_bytes long */
} pk_curve;

static inline size_t pk_field_bytes(const pk_curve* curve) { return (curve->field_bits + 7u) / 8; }
static inline size_t pk_order_bytes(const pk_curve* curve) { return (curve->order_bits + 7u) / 8; }

extern const pk_curve pk_p192, pk_p224, pk_p256, pk_p384, pk_p521;
extern const pk_curve pk_k163, pk_k233, pk_k283, pk_k409, pk_k571;
extern const pk_curve pk_b163, pk_b233, pk_b283, pk_b409, pk_b571;
#define PK_NIST_CURVES 15
extern const pk_curve* const pk_nist_curves[PK_NIST_CURVES];

typedef struct {
  pk_number n, e, p, q, dp, dq, q_inverse;
} pk_rsa_key;

/* ---- The device ---- */

/* What the user supplies. Offsets are in bytes from the accelerator's base. */
typedef struct {
  void* context; /* the first argument of each function */
  uint32_t (*read)(void* context, uint32_t offset);
  void (*write)(void* context, uint32_t offset, uint32_t value);
  /* Returns 0 on success. May be NULL if no call needs random bytes. */
  int (*random)(void* context, uint8_t* bytes, size_t length);
  /* Called before each poll of a blocking call, to sleep until the interrupt or for a while.
   * May be NULL. */
  void (*wait)(void* context);
  /* A blocking call gives up after so many reads of the status. At least 1. */
  uint32_t max_polls;
  /* Reads consecutive words, where that is quicker than one at a time. May be NULL. A reset may
   * get each of those reads denied. */
  void (*read_words)(void* context, uint32_t offset, uint32_t* words, size_t count);
} pk_platform;

#define PK_MAX_OUTPUTS 3
#define PK_MAX_STEPS 32

/* Allocate one for each accelerator. Users may read `capabilities` and `curve_bytes`; the rest is
 * the driver's. */
typedef struct {
  pk_platform platform;
  uint32_t capabilities; /* PK_CAPABILITIES_... of pkcore_registers.h */
  uint32_t curve_bytes;  /* of the longest prime curve's numbers; 0 without that engine */
  uint16_t key_bytes[PK_KEYS];
  uint8_t key_slot[PK_KEYS], spare_slot;
  uint8_t ready, deferred, pending;
  struct {
    pk_status error; /* the first that the driver itself found */
    uint8_t steps, outputs, key, key_slot;
    uint16_t key_bytes;
    uint32_t lengths, held_word;
    uint8_t meaning[PK_MAX_STEPS]; /* of each step's refusal */
    struct {
      uint8_t* bytes;
      size_t length;
      uint16_t wipe; /* so many bytes of the slot are cleared afterwards */
      uint8_t slot;
    } output[PK_MAX_OUTPUTS];
    int* infinity;
  } call;
} pk_device;

/* Finds the accelerator, stops whatever it does, zeroizes it and enables its interrupt. */
pk_status pk_init(pk_device* device, const pk_platform* platform);

/* Makes the next call return PK_PENDING as soon as the hardware has started. Its inputs are then
 * no longer needed; its outputs must stay until pk_poll or pk_finish returns its result. */
void pk_defer(pk_device* device);
/* PK_PENDING, or the deferred call's result, which also lowers the interrupt. Never waits. */
pk_status pk_poll(pk_device* device);
/* Waits for the deferred call's result. */
pk_status pk_finish(pk_device* device);
/* Gives the deferred call up. Stored keys stay, also one that the call was to replace; only one
 * that it was to erase is gone. */
pk_status pk_abort(pk_device* device);
/* Gives any deferred call up, and clears every slot, stored keys too, and the engines. */
pk_status pk_zeroize(pk_device* device);

/* Of the last call: the cycles in which an engine was busy, and all from its start to its end. */
uint32_t pk_engine_cycles(pk_device* device);
uint32_t pk_program_cycles(pk_device* device);

/* Keeps a number as write-only key `index`, below PK_KEYS, for pk_stored_key(index). An earlier key
 * of that index stays unless the call succeeds. */
pk_status pk_store_key(pk_device* device, unsigned index, pk_number value);
pk_status pk_erase_key(pk_device* device, unsigned index);

/* ---- Preparing, which is optional ----
 *
 * The device keeps the constants of the last curve, the last RSA key and the last RSA modulus that
 * it has used, and sees by itself when a call brings others. These do that one-time work ahead of
 * the first call. An abort or a zeroize drops it. Hardware without PK_CAPABILITIES_PROTOCOLS keeps
 * nothing, and the first two are PK_UNSUPPORTED there. */
pk_status pk_prepare_curve(pk_device* device, const pk_curve* curve);
/* For pk_rsa_private. */
pk_status pk_prepare_rsa_key(pk_device* device, const pk_rsa_key* key);
/* For pk_rsa_public. */
pk_status pk_prepare_rsa_modulus(pk_device* device, pk_number n);

/* ---- Protocols. Private keys, r and s have pk_order_bytes; coordinates pk_field_bytes. ---- */

/* A random private key d and its public key (x, y). d is c mod n, for a random c of 64 bits more
 * than n has; FIPS 186-5 has (c mod (n - 1)) + 1. pk_sign draws its nonce in the same way. */
pk_status pk_generate_key(pk_device* device, const pk_curve* curve, uint8_t* d, uint8_t* x,
                          uint8_t* y);
/* The same, but d stays inside as stored key `index`. An earlier one stays unless this succeeds. */
pk_status pk_generate_stored_key(pk_device* device, const pk_curve* curve, unsigned index,
                                 uint8_t* x, uint8_t* y);
/* d*G. Here and below, a private key outside 1..n-1 is PK_OUT_OF_RANGE. */
pk_status pk_public_key(pk_device* device, const pk_curve* curve, pk_number d, uint8_t* x,
                        uint8_t* y);
/* PK_OK, PK_OUT_OF_RANGE, PK_NOT_ON_CURVE or PK_NOT_IN_SUBGROUP. */
pk_status pk_validate_public_key(pk_device* device, const pk_curve* curve, pk_point q);

/* The x of d*peer, and of h*d*peer. Both validate the peer's key in full. */
pk_status pk_ecdh(pk_device* device, const pk_curve* curve, pk_number d, pk_point peer,
                  uint8_t* secret);
pk_status pk_ecdh_cofactor(pk_device* device, const pk_curve* curve, pk_number d, pk_point peer,
                           uint8_t* secret);

/* ECDSA. The digest has any length; its leftmost order_bits count. */
pk_status pk_sign(pk_device* device, const pk_curve* curve, pk_number d, pk_number digest,
                  uint8_t* r, uint8_t* s);
pk_status pk_sign_with_nonce(pk_device* device, const pk_curve* curve, pk_number d,
                             pk_number digest, pk_number k, uint8_t* r, uint8_t* s);
/* PK_OK, PK_BAD_SIGNATURE, or a refusal of the key as from pk_validate_public_key. */
pk_status pk_verify(pk_device* device, const pk_curve* curve, pk_point q, pk_number digest,
                    pk_number r, pk_number s);

/* The RSA primitives, without padding. The output is as long as n. The private operation checks
 * its result with e. For a key that has only d, use pk_power. */
pk_status pk_rsa_public(pk_device* device, pk_number n, pk_number e, pk_number input,
                        uint8_t* output);
pk_status pk_rsa_private(pk_device* device, const pk_rsa_key* key, pk_number input,
                         uint8_t* output);

/* ---- Raw operations ---- */

/* k*P, and k*P + l*Q for public scalars, with any points of the curve and any scalars below
 * 2^field_bits. At infinity, *infinity is 1 and x and y are 0. The Koblitz engine may refuse a
 * point outside the subgroup. */
pk_status pk_point_multiply(pk_device* device, const pk_curve* curve, pk_number k, pk_point p,
                            uint8_t* x, uint8_t* y, int* infinity);
pk_status pk_point_double_multiply(pk_device* device, const pk_curve* curve, pk_number k,
                                   pk_point p, pk_number l, pk_point q, uint8_t* x, uint8_t* y,
                                   int* infinity);

/* Modulo an odd m. The operands are below m, and the result is as long as m. */
pk_status pk_add(pk_device* device, pk_number m, pk_number a, pk_number b, uint8_t* result);
pk_status pk_subtract(pk_device* device, pk_number m, pk_number a, pk_number b, uint8_t* result);
pk_status pk_multiply(pk_device* device, pk_number m, pk_number a, pk_number b, uint8_t* result);
/* a*b/R, where R is 2 to the power that pk_montgomery_bits then returns. */
pk_status pk_montgomery_multiply(pk_device* device, pk_number m, pk_number a, pk_number b,
                                 uint8_t* result);
uint32_t pk_montgomery_bits(pk_device* device);
/* Any a of up to twice m's length, and up to PK_MAX_BYTES. */
pk_status pk_reduce(pk_device* device, pk_number m, pk_number a, uint8_t* result);
/* a^e, in a time that depends on the lengths alone. */
pk_status pk_power(pk_device* device, pk_number m, pk_number a, pk_number e, uint8_t* result);

#ifdef __cplusplus
}
#endif

#endif
