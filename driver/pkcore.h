/* The firmware driver of pk_accelerator: C99, no allocation, no library. See docs/driver.md.
 *
 * Numbers are big-endian byte strings. An input may have any length and any leading zeros; an
 * output has the length that its function names, and means nothing unless the call succeeds.
 * Messages, HMAC keys and everything of X25519 and Ed25519 are plain byte strings, as in the RFCs.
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
#define PK_SEALED_E_BYTES 64  /* of a sealed RSA key's e */
#define PK_SEALED_KEYS 12     /* the most that a vault holds */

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

  PK_MESSAGE_CHANGED, /* an Ed25519 signature's two passes saw different messages */
  PK_NO_STREAM,       /* that stream is not open, or is at another stage */

  /* These four are the vault's. */
  PK_SEALED,     /* no key is sealed there for this use and curve, or a new key's place is taken */
  PK_NO_ENTROPY, /* the entropy port has given too few fresh bits */
  PK_FAULT,      /* a sealed key's signature has failed its check, and is withheld */
  PK_LOCKED,     /* derivation is shut off until a reset */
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

/* A stored key may be a private key, a nonce, a secret scalar or exponent, or an RSA CRT value;
 * and an X25519 or Ed25519 key, an HMAC's key, or a message whose hash is stored in turn. */
static inline pk_number pk_stored_key(unsigned index) {
  /* NOLINTNEXTLINE(modernize-use-nullptr): this is C */
  const pk_number number = {NULL, 0, (index < PK_KEYS ? index : PK_KEYS) + 1};
  return number;
}

#define PK_FIRST_SEALED 64 /* a pk_number's `key` */

/* A sealed key may be the private key of the calls for its own use, and for its public key. */
static inline pk_number pk_sealed_key(unsigned index) {
  /* NOLINTNEXTLINE(modernize-use-nullptr): this is C */
  const pk_number number = {NULL, 0,
                            (index < PK_SEALED_KEYS ? index : PK_SEALED_KEYS) + PK_FIRST_SEALED};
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

extern const pk_curve pk_secp256k1;
extern const pk_curve pk_brainpool_p160r1, pk_brainpool_p192r1, pk_brainpool_p224r1;
extern const pk_curve pk_brainpool_p256r1, pk_brainpool_p320r1, pk_brainpool_p384r1;
extern const pk_curve pk_brainpool_p512r1;
#define PK_OTHER_CURVES 8
extern const pk_curve* const pk_other_curves[PK_OTHER_CURVES];

typedef struct {
  pk_number n, e, p, q, dp, dq, q_inverse;
} pk_rsa_key;

/* For pk_rsa_private, with the modulus of the key that is sealed there. */
static inline pk_rsa_key pk_sealed_rsa_key(unsigned index, pk_number n) {
  const pk_number sealed = pk_sealed_key(index);
  const pk_rsa_key key = {n, sealed, sealed, sealed, sealed, sealed, sealed};
  return key;
}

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

/* `read` and `write` for registers that are mapped at the address `context`. The driver knows these
 * two, and then moves words itself, which is several times as quick. */
uint32_t pk_mapped_read(void* context, uint32_t offset);
void pk_mapped_write(void* context, uint32_t offset, uint32_t value);

#define PK_MAX_OUTPUTS 3
#define PK_MAX_STEPS 32
#define PK_KEPT_SLOTS 6

/* Allocate one for each accelerator. Users may read `capabilities`, `curve_bytes`, `sealed_keys`
 * and `ready`, which is 0 until pk_init succeeds and after a device that would not stop. The rest
 * is the driver's. */
typedef struct {
  pk_platform platform;
  volatile uint32_t* mapped; /* the registers, or NULL if the platform's functions reach them */
  uint32_t capabilities;     /* PK_CAPABILITIES_... of pkcore_registers.h */
  uint32_t curve_bytes;      /* of the longest prime curve's numbers; 0 without that engine */
  uint16_t key_bytes[PK_KEYS];
  uint8_t key_slot[PK_KEYS], spare_slot;
  uint8_t ready, deferred, pending;
  uint8_t sealed_keys; /* how many the vault can hold; 0 without one */
  uint8_t blinding, receipts;
  struct {
    uint8_t stage, sha, key_slot, handle;
    uint16_t key_bytes;
  } stream;
  struct {
    pk_status error; /* the first that the driver itself found */
    uint8_t steps, outputs, key, started;
    uint8_t has_receipt, secret_slot;
    uint16_t key_bytes;
    uint16_t secret_bytes; /* so many are cleared afterwards, from secret_slot on */
    uint8_t key_slot, nonce_step, nonce_tries, next_stage;
    uint8_t* stage; /* becomes next_stage if the call succeeds */
    uint32_t lengths, held_word, nonce_word, receipt;
    uint32_t earlier_cycles[4];    /* of the programs before the last */
    uint8_t meaning[PK_MAX_STEPS]; /* of each step's refusal */
    struct {
      uint8_t* bytes;
      size_t length;
      uint16_t wipe; /* so many bytes of the slot are cleared afterwards */
      uint8_t slot, in_order;
    } output[PK_MAX_OUTPUTS];
    int* infinity;
  } call;
  struct {
    uint8_t enabled;
    uint8_t slots; /* a bit for each slot that holds its copy's number */
    uint8_t p256;  /* the copies are pk_p256's, which cannot change */
    uint32_t lengths[PK_KEPT_SLOTS];
    uint32_t words[PK_MAX_BYTES / 4];
  } kept; /* copies of a curve's numbers or of an RSA modulus, so that they are sent once */
} pk_device;

/* Finds the accelerator, stops whatever it does, zeroizes it and enables its interrupt. */
pk_status pk_init(pk_device* device, const pk_platform* platform);
/* The same for a later boot stage, but sealed keys and prepared constants stay. It erases the
 * slots, and with them the stored keys: hand a key over by sealing it. A device that nobody has
 * zeroized since its reset is zeroized. */
pk_status pk_attach(pk_device* device, const pk_platform* platform);

/* Makes the next call return PK_PENDING as soon as the hardware has started. Its inputs are then
 * no longer needed; its outputs and its context must stay until pk_poll or pk_finish returns its
 * result. A call of several programs waits for all but the last. One of none returns its result. */
void pk_defer(pk_device* device);
/* PK_PENDING, or the deferred call's result, which also lowers the interrupt. Never waits. */
pk_status pk_poll(pk_device* device);
/* Waits for the deferred call's result. */
pk_status pk_finish(pk_device* device);
/* Gives the deferred call up. Stored keys stay, also one that the call was to replace; only one
 * that it was to erase is gone. */
pk_status pk_abort(pk_device* device);
/* Gives any deferred call up, and clears every slot, stored and sealed keys too, and the engines.
 */
pk_status pk_zeroize(pk_device* device);

/* Of the last call: the cycles in which an engine was busy, and all in which its programs ran. */
uint32_t pk_engine_cycles(pk_device* device);
uint32_t pk_program_cycles(pk_device* device);
/* The part of pk_engine_cycles that derived the nonce of pk_sign_deterministic. */
uint32_t pk_nonce_cycles(pk_device* device);
/* The part of pk_engine_cycles that checked a sealed key's signature. */
uint32_t pk_check_cycles(pk_device* device);

/* Keeps a number as write-only key `index`, below PK_KEYS, for pk_stored_key(index). An earlier key
 * of that index stays unless the call succeeds. */
pk_status pk_store_key(pk_device* device, unsigned index, pk_number value);
pk_status pk_erase_key(pk_device* device, unsigned index);

/* ---- Blinding and sealed keys, which need PK_CAPABILITIES_VAULT ----
 *
 * A blinded call takes random bytes from the platform and from the entropy port. Without them it is
 * PK_NO_RANDOM or PK_NO_ENTROPY. Numbers below 20 bytes and RSA primes below 2^64 cannot be
 * blinded, and are PK_UNSUPPORTED. An X25519 u on the twist is PK_NOT_ON_CURVE. */

/* Blinds all later calls on private keys, or no longer. pk_power and pk_point_multiply know no
 * order to blind with, and are PK_UNSUPPORTED meanwhile. Sealed keys are always blinded. */
pk_status pk_set_blinding(pk_device* device, int on);

typedef enum { PK_FOR_ECDSA = 1, PK_FOR_ECDH, PK_FOR_ED25519, PK_FOR_X25519 } pk_use;

/* These make sealed key `index`, whose place must be free. `curve` counts for ECDSA and ECDH only.
 * The key may be a stored one, which then stays as well. */
pk_status pk_seal_key(pk_device* device, unsigned index, pk_use use, const pk_curve* curve,
                      pk_number key);
pk_status pk_generate_sealed_key(pk_device* device, unsigned index, pk_use use,
                                 const pk_curve* curve);
/* From the device's secret, the label of up to PK_MAX_BYTES, the use and the curve. */
pk_status pk_derive_sealed_key(pk_device* device, unsigned index, pk_use use, const pk_curve* curve,
                               pk_number label);
/* e has at most PK_SEALED_E_BYTES, and each CRT value at most 288. */
pk_status pk_seal_rsa_key(pk_device* device, unsigned index, const pk_rsa_key* key);
/* n, whose length without leading zeros must be `n_bytes`, and e in PK_SEALED_E_BYTES. */
pk_status pk_sealed_rsa_public_key(pk_device* device, unsigned index, size_t n_bytes, uint8_t* n,
                                   uint8_t* e);
pk_status pk_destroy_sealed_key(pk_device* device, unsigned index);
/* Until the next reset. Keys that are derived already stay. */
pk_status pk_lock_derivation(pk_device* device);
/* A bit for each index that has a sealed key. */
uint32_t pk_sealed_keys(pk_device* device);

/* ---- Preparing, which is optional ----
 *
 * The device keeps the constants of the last curve, the last RSA key and the last RSA modulus that
 * it has used, and sees by itself when a call brings others. These do that one-time work ahead of
 * the first call. An abort or a zeroize drops it. Hardware without PK_CAPABILITIES_PROTOCOLS keeps
 * nothing, and the first two are PK_UNSUPPORTED there.
 *
 * From one of the first three until a zeroize, the driver does not send a curve or a modulus that
 * it has left in slots 0 to 5. A program of your own must then leave those slots alone, or
 * be followed by preparing again. */
pk_status pk_prepare_curve(pk_device* device, const pk_curve* curve);
/* For pk_rsa_private. */
pk_status pk_prepare_rsa_key(pk_device* device, const pk_rsa_key* key);
/* For pk_rsa_public. */
pk_status pk_prepare_rsa_modulus(pk_device* device, pk_number n);
/* For X25519 and Ed25519. */
pk_status pk_prepare_25519(pk_device* device);
/* The same, and it keeps the key's public half for the signatures that follow. */
pk_status pk_prepare_ed25519_key(pk_device* device, pk_number seed);

/* ---- Hashes ---- */

typedef enum { PK_SHA224, PK_SHA256, PK_SHA384, PK_SHA512 } pk_sha;

#define PK_MAX_DIGEST_BYTES 64
#define PK_MAX_BLOCK_BYTES 128

static inline size_t pk_digest_bytes(pk_sha sha) { return sha == PK_SHA224 ? 28 : 16u * sha + 16; }
static inline size_t pk_block_bytes(pk_sha sha) { return sha < PK_SHA384 ? 64 : 128; }

/* A hash of public data. It is plain memory, and the device keeps nothing of it: copy it, save it,
 * and make any other calls in between. If the device fails in an update, the context is closed, and
 * its next call is PK_NO_STREAM. */
typedef struct {
  uint8_t state[8 + PK_MAX_DIGEST_BYTES]; /* the engine's, after the whole blocks */
  uint8_t rest[PK_MAX_BLOCK_BYTES];
  uint8_t sha, stage, rest_bytes;
} pk_hash_context;

/* The message has any length, and is not a stored key. */
pk_status pk_hash(pk_device* device, pk_sha sha, pk_number message, uint8_t* digest);
pk_status pk_hash_begin(pk_device* device, pk_hash_context* context, pk_sha sha);
pk_status pk_hash_update(pk_device* device, pk_hash_context* context, pk_number piece);
/* The context stays as it is, so the hash may go on. */
pk_status pk_hash_finish(pk_device* device, const pk_hash_context* context, uint8_t* digest);
/* The digest becomes stored key `index`. The message may be a stored key. If that has more than 64
 * bytes, pk_hmac refuses the new key and all that follow from it, with PK_WRITE_ONLY. */
pk_status pk_hash_to_key(pk_device* device, pk_sha sha, pk_number message, unsigned index);

/* The key has any length, or is a stored one. The message is not a stored key. */
pk_status pk_hmac(pk_device* device, pk_sha sha, pk_number key, pk_number message, uint8_t* tag);
/* The tag becomes stored key `index`. The key may be a stored one, and the message as above. */
pk_status pk_hmac_to_key(pk_device* device, pk_sha sha, pk_number key, pk_number message,
                         unsigned index);

/* An HMAC on a message in pieces. Its state is secret, so it is the device's one secret stream,
 * which pk_ed25519_sign_begin opens too. Only pk_hash, pk_hash_begin, _update and _finish may come
 * in between. Any other call closes it, as does a failure of its own: the next is PK_NO_STREAM. */
pk_status pk_hmac_begin(pk_device* device, pk_sha sha, pk_number key);
pk_status pk_hmac_update(pk_device* device, pk_number piece);
pk_status pk_hmac_finish(pk_device* device, uint8_t* tag);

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

/* On a prime curve, the y of that x whose lowest bit is `odd`. PK_OUT_OF_RANGE if x is not below p,
 * and PK_NOT_ON_CURVE if there is none. Its time depends on x. */
pk_status pk_decompress(pk_device* device, const pk_curve* curve, pk_number x, int odd, uint8_t* y);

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
/* With the nonce of RFC 6979, by HMAC with `sha`. `extra` is the additional data of its section
 * 3.6, of at most PK_MAX_BYTES: random bytes if there are any, or else empty. */
pk_status pk_sign_deterministic(pk_device* device, const pk_curve* curve, pk_number d, pk_sha sha,
                                pk_number digest, pk_number extra, uint8_t* r, uint8_t* s);
/* PK_OK, PK_BAD_SIGNATURE, or a refusal of the key as from pk_validate_public_key. */
pk_status pk_verify(pk_device* device, const pk_curve* curve, pk_point q, pk_number digest,
                    pk_number r, pk_number s);

/* The RSA primitives, without padding. The output is as long as n. The private operation checks
 * its result with e. For a key that has only d, use pk_power. */
pk_status pk_rsa_public(pk_device* device, pk_number n, pk_number e, pk_number input,
                        uint8_t* output);
pk_status pk_rsa_private(pk_device* device, const pk_rsa_key* key, pk_number input,
                         uint8_t* output);

/* ---- X25519 (RFC 7748) and Ed25519 (RFC 8032) ----
 *
 * Keys, points and shared secrets have 32 bytes, and any other length is PK_BAD_INPUT. Private keys
 * may be stored ones. An Ed25519 private key is the seed. */

#define PK_25519_BYTES 32
#define PK_ED25519_SIGNATURE_BYTES 64

/* The RFC's function, which refuses no u. */
pk_status pk_x25519(pk_device* device, pk_number k, pk_number u, uint8_t* result);
/* The same, but a secret of all zeros is PK_NOT_IN_SUBGROUP. */
pk_status pk_x25519_exchange(pk_device* device, pk_number k, pk_number peer, uint8_t* secret);
pk_status pk_x25519_public_key(pk_device* device, pk_number k, uint8_t* public_key);
pk_status pk_x25519_generate_key(pk_device* device, uint8_t* k, uint8_t* public_key);
pk_status pk_x25519_generate_stored_key(pk_device* device, unsigned index, uint8_t* public_key);

pk_status pk_ed25519_public_key(pk_device* device, pk_number seed, uint8_t* public_key);
pk_status pk_ed25519_generate_key(pk_device* device, uint8_t* seed, uint8_t* public_key);
pk_status pk_ed25519_generate_stored_key(pk_device* device, unsigned index, uint8_t* public_key);
/* PK_OK; PK_OUT_OF_RANGE if y is not below p; PK_NOT_ON_CURVE; or PK_NOT_IN_SUBGROUP if the
 * point's order is not the prime L. */
pk_status pk_ed25519_validate_public_key(pk_device* device, pk_number public_key);

typedef enum {
  PK_ED25519,           /* has no context */
  PK_ED25519_CTX,       /* has a context of 1 to 255 bytes */
  PK_ED25519_PH,        /* has one of 0 to 255; the device hashes the message first */
  PK_ED25519_PREHASHED, /* Ed25519ph, and the 64 bytes of SHA-512(message) are passed for it */
} pk_ed25519_variant;

/* Where a function takes a mode, NULL is plain Ed25519. */
typedef struct {
  pk_ed25519_variant variant;
  pk_number context;
} pk_ed25519_mode;

/* The message has any length. The device holds up to PK_ED25519_HELD_BYTES itself. A longer one is
 * read twice, and PK_MESSAGE_CHANGED if it has changed in between. */
#define PK_ED25519_HELD_BYTES 4096
pk_status pk_ed25519_sign(pk_device* device, const pk_ed25519_mode* mode, pk_number seed,
                          pk_number message, uint8_t* signature);
/* PK_OK; PK_BAD_SIGNATURE, also for one of another length; or a refusal of the key as from
 * pk_ed25519_validate_public_key. */
pk_status pk_ed25519_verify(pk_device* device, const pk_ed25519_mode* mode, pk_number public_key,
                            pk_number message, pk_number signature);

/* Signs a message in pieces, as the device's secret stream: begin, update with all of the message,
 * rewind, update with all of it again, and finish. The pieces of the two passes may differ in size.
 * Pass the same mode to begin and rewind. Ed25519ph needs one pass only, and is PK_BAD_INPUT here:
 * use pk_hash_update and PK_ED25519_PREHASHED. */
pk_status pk_ed25519_sign_begin(pk_device* device, const pk_ed25519_mode* mode, pk_number seed);
pk_status pk_ed25519_sign_update(pk_device* device, pk_number piece);
pk_status pk_ed25519_sign_rewind(pk_device* device, const pk_ed25519_mode* mode);
pk_status pk_ed25519_sign_finish(pk_device* device, uint8_t* signature);

/* Verifies a message in pieces, but not by Ed25519ph. Pass them to pk_hash_update with `hash`. */
typedef struct {
  pk_hash_context hash;
  uint8_t public_key[PK_25519_BYTES], signature[PK_ED25519_SIGNATURE_BYTES];
} pk_ed25519_verifier;

pk_status pk_ed25519_verify_begin(pk_device* device, pk_ed25519_verifier* verifier,
                                  const pk_ed25519_mode* mode, pk_number public_key,
                                  pk_number signature);
pk_status pk_ed25519_verify_finish(pk_device* device, const pk_ed25519_verifier* verifier);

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
