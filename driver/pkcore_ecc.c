/* Points, keys, ECDH and ECDSA, as programs. After FIPS 186-5 and NIST SP 800-56A. */
#include "pkcore_vault.h"

/* A point takes two slots in a row. */
enum { P, A, B, N, GX, GY, QX, QY, X, Y, Z, R, S, W };
enum { D = PK_SECRET, K, T };
enum { P256_BYTES = 32 };

/* One call on one curve. All of its numbers have the same stated length. */
typedef struct {
  pk_device* device;
  const pk_curve* curve;
  size_t bytes, field_bytes;
} job;

/* What a step's result must be. */
typedef struct {
  uint8_t expect, meaning, also;
} rule;

PK_INLINE rule any(void) { return (rule){0, PK_OK, PK_OK}; }

PK_INLINE rule nonzero(pk_status meaning) {
  return (rule){PK_EXPECT_NONZERO, (uint8_t)meaning, PK_OK};
}

/* Not 0, and from operands below the modulus. */
PK_INLINE rule in_range(pk_status meaning) {
  return (rule){PK_EXPECT_NONZERO, (uint8_t)meaning, PK_OUT_OF_RANGE};
}

PK_INLINE void append(const job* job, pk_step step, rule rule) {
  step.expect = rule.expect;
  step.meaning = rule.meaning;
  step.also = rule.also;
  pk_append(job->device, &step);
}

PK_INLINE void put(const job* job, unsigned slot, pk_number number) {
  pk_put(job->device, slot, number, job->bytes);
}

PK_INLINE void put_element(const job* job, unsigned slot, const uint8_t* bytes) {
  pk_put_kept(job->device, slot, bytes, job->field_bytes, job->bytes);
}

PK_INLINE void put_point(const job* job, unsigned slot, pk_point point) {
  put(job, slot, point.x);
  put(job, slot + 1, point.y);
}

PK_INLINE int slots_hold_p256(const pk_device* device) {
  return device->kept.p256 && device->kept.slots == (1 << PK_KEPT_SLOTS) - 1;
}

/* It completes the curve. */
PK_APART void write_generator(const job* job) {
  put_element(job, GX, job->curve->gx);
  put_element(job, GY, job->curve->gy);
  job->device->kept.p256 = job->curve == &pk_p256 && job->device->call.error == PK_OK;
}

PK_INLINE void put_generator(const job* job) {
  if (job->curve != &pk_p256 || !slots_hold_p256(job->device)) write_generator(job);
}

static void output_element(const job* job, unsigned slot, uint8_t* bytes, int secret) {
  pk_output(job->device, slot, bytes, job->field_bytes, secret ? job->bytes : 0);
}

/* Hardware before version 1.2 of the map signs and verifies by a program of plain steps. */
PK_INLINE int has_protocols(const job* job) {
  return pk_has(job->device, PK_CAPABILITIES_PROTOCOLS);
}

PK_INLINE int is_prime(const job* job) { return job->curve->kind == PK_CURVE_PRIME; }

PK_APART void write_curve(job* job, int with_order) {
  pk_device* device = job->device;
  const pk_curve* curve = job->curve;
  job->bytes = job->field_bytes = pk_field_bytes(curve);
  if (with_order && pk_order_bytes(curve) > job->bytes) job->bytes = pk_order_bytes(curve);

  const unsigned field = device->capabilities >> PK_CAPABILITIES_FIELD & 0x3ff;
  const size_t most = device->capabilities >> PK_CAPABILITIES_MAX_BYTES & 0x3ff;
  const int prime = is_prime(job);
  const int modular = prime || (with_order && pk_has(device, PK_CAPABILITIES_MONTGOMERY));
  if (curve->field_bits == 0 || (with_order && curve->order_bits == 0)) {
    pk_fail(device, PK_BAD_INPUT);
  }
  if (job->bytes > PK_MAX_CURVE_BYTES || (modular && job->bytes > most) ||
      (prime ? job->bytes > device->curve_bytes : curve->field_bits != field)) {
    pk_fail(device, PK_UNSUPPORTED);
  }
  if (prime) put_element(job, P, curve->p);
  put_element(job, A, curve->a);
  put_element(job, B, curve->b);
  if (with_order) pk_put_kept(device, N, curve->n, pk_order_bytes(curve), job->bytes);
}

/* Begins the call and writes the curve; its order too, unless the call is a raw one. */
static pk_status begin(job* job, pk_device* device, const pk_curve* curve, int with_order) {
  job->device = device;
  job->curve = curve;
  job->bytes = job->field_bytes = P256_BYTES;
  const pk_status status = pk_begin(device);
  if (status != PK_OK) return status;
  if (curve != &pk_p256 || !slots_hold_p256(device)) write_curve(job, with_order);
  pk_lengths(device, job->bytes, job->bytes, 0);
  return PK_OK;
}

pk_status pk_begin_curve(pk_device* device, const pk_curve* curve, size_t* bytes) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status == PK_OK) put_generator(&job);
  *bytes = job.bytes;
  return status;
}

/* ---- Steps modulo n ---- */

PK_INLINE void modulo_n(const job* job, uint8_t operation, uint8_t result, uint8_t a, uint8_t b,
                        rule rule) {
  append(job, (pk_step){.operation = operation, .result = result, .sources = {N, a, b, b}}, rule);
}

static void reduce(const job* job, uint8_t result, uint8_t value, rule rule) {
  modulo_n(job, has_protocols(job) ? PK_OP_ORDER_REDUCE : PK_OP_REDUCE, result, value, 0, rule);
}

/* 0 < value < n */
static void require_scalar(const job* job, uint8_t value, pk_status otherwise) {
  modulo_n(job, PK_OP_SUM, PK_DROP, value, PK_SMALL, in_range(otherwise));
}

/* value^(n - 2), by Fermat's theorem. Uses W. */
static void invert(const job* job, uint8_t result, uint8_t value) {
  modulo_n(job, PK_OP_DIFFERENCE, W, PK_SMALL, PK_SMALL + 2, any());
  modulo_n(job, PK_OP_POWER, result, value, W, any());
}

/* 64 bits more than n has, so that the bias is below 2^-64. A toy curve gets twice its length. */
static size_t random_bytes(const job* job) {
  return job->bytes + (job->bytes < 8 ? job->bytes : 8);
}

/* The random bytes that are in `source`, modulo n. */
static void reduce_random(const job* job, uint8_t result, uint8_t source, pk_status if_zero) {
  pk_lengths(job->device, job->bytes, random_bytes(job), 0);
  reduce(job, result, source, nonzero(if_zero));
  pk_lengths(job->device, job->bytes, job->bytes, 0);
}

PK_INLINE int is_long(const job* job, pk_number digest) {
  return digest.key == 0 && digest.length > job->curve->order_bits / 8u;
}

/* Z = the digest's leftmost order_bits. The hardware drops the last byte's extra bits, and takes
 * them from Y, so that the program may run twice. */
PK_APART void put_long_digest(const job* job, const uint8_t* bytes) {
  const size_t length = pk_order_bytes(job->curve),
               extra_bits = 8 * length - job->curve->order_bits;
  put(job, extra_bits > 0 ? Y : Z, pk_bytes(bytes, length));
  if (extra_bits == 0) return;
  pk_lengths(job->device, job->bytes, extra_bits, 0);
  modulo_n(job, PK_OP_SHIFT, Z, Y, 0, any());
  pk_lengths(job->device, job->bytes, job->bytes, 0);
}

PK_INLINE void put_digest(const job* job, pk_number digest) {
  if (is_long(job, digest)) {
    put_long_digest(job, digest.bytes);
  } else {
    put(job, Z, digest);
  }
}

static uint8_t put_private_key(const job* job, pk_number d) {
  const uint8_t slot = pk_put_secret(job->device, D, d, job->bytes);
  require_scalar(job, slot, PK_OUT_OF_RANGE);
  return slot;
}

/* ---- Steps on points ---- */

static void multiply(const job* job, uint8_t x, uint8_t y, uint8_t k, uint8_t point, rule rule) {
  append(job,
         (pk_step){.operation = is_prime(job) ? PK_OP_PRIME_MULTIPLY : PK_OP_BINARY_MULTIPLY,
                   .result = x,
                   .result_y = y,
                   .sources = {P, point, (uint8_t)(point + 1), k, A, B}},
         rule);
}

/* The same for a secret k and a point of order n. */
static void multiply_secret(const job* job, uint8_t y, uint8_t k, uint8_t point, rule rule) {
  if (!job->device->blinding) {
    multiply(job, X, y, k, point, rule);
    return;
  }
  const pk_step step = {.operation = !is_prime(job) ? PK_OP_BLINDED_BINARY_MULTIPLY
                                     : point == GX  ? PK_OP_BLINDED_BASE_MULTIPLY
                                                    : PK_OP_BLINDED_MULTIPLY,
                        .result = X,
                        .result_y = y,
                        .sources = {P, point, (uint8_t)(point + 1), k, A, B, N},
                        .expect = rule.expect,
                        .meaning = rule.meaning,
                        .also = rule.also};
  if (is_prime(job)) {
    pk_append_blind(job->device);
    pk_append(job->device, &step);
  } else {
    pk_append_seeded(job->device, step);
  }
}

/* (X, Y) = k*G + l*Q, which may change G and Q. */
static void double_multiply(const job* job, uint8_t k, uint8_t l, rule rule) {
  pk_step step = {.result = X, .result_y = Y, .sources = {P, GX, GY, k, A, B, l, QX, QY}};
  if (is_prime(job)) {
    step.operation = PK_OP_PRIME_DOUBLE_MULTIPLY;
  } else if (job->curve->kind == PK_CURVE_KOBLITZ && pk_has(job->device, PK_CAPABILITIES_KOBLITZ)) {
    step.operation = PK_OP_KOBLITZ_DOUBLE_MULTIPLY;
  } else {
    multiply(job, GX, GY, k, GX, any());
    multiply(job, QX, QY, l, QX, any());
    step.operation = PK_OP_BINARY_ADD;
  }
  append(job, step, rule);
}

/* n*Q = O. Every multiplication checks that Q is on the curve, which for a cofactor of 1 is all
 * there is to check. The prime formulas fail only where they meet a point of order two. */
PK_INLINE void require_subgroup(const job* job) {
  const rule rule = {PK_EXPECT_ZERO, PK_NOT_IN_SUBGROUP, is_prime(job) ? PK_UNSUPPORTED : PK_OK};
  if (job->curve->cofactor != 1) multiply(job, PK_DROP, PK_DROP, N, QX, rule);
}

/* ---- Raw operations ---- */

static void require_fit(const job* job, pk_number scalar) {
  if (scalar.bytes != NULL && !pk_fits(scalar, job->curve->field_bits)) {
    pk_fail(job->device, PK_OUT_OF_RANGE);
  }
}

static pk_status run_for_point(const job* job, uint8_t* x, uint8_t* y, int* infinity, int secret) {
  output_element(job, X, x, secret);
  output_element(job, Y, y, secret);
  job->device->call.infinity = infinity;
  return pk_run(job->device);
}

pk_status pk_point_multiply(pk_device* device, const pk_curve* curve, pk_number k, pk_point p,
                            uint8_t* x, uint8_t* y, int* infinity) {
  job job;
  const pk_status status = begin(&job, device, curve, 0);
  if (status != PK_OK) return status;
  if (device->blinding) pk_fail(device, PK_UNSUPPORTED);
  require_fit(&job, k);
  put_point(&job, GX, p);
  multiply(&job, X, Y, pk_put_secret(device, K, k, job.bytes), GX, any());
  return run_for_point(&job, x, y, infinity, 1);
}

pk_status pk_point_double_multiply(pk_device* device, const pk_curve* curve, pk_number k,
                                   pk_point p, pk_number l, pk_point q, uint8_t* x, uint8_t* y,
                                   int* infinity) {
  job job;
  const pk_status status = begin(&job, device, curve, 0);
  if (status != PK_OK) return status;
  require_fit(&job, k);
  require_fit(&job, l);
  put_point(&job, GX, p);
  put_point(&job, QX, q);
  put(&job, R, k);
  put(&job, S, l);
  double_multiply(&job, R, S, any());
  return run_for_point(&job, x, y, infinity, 0);
}

/* ---- Keys ---- */

pk_status pk_prepare_curve(pk_device* device, const pk_curve* curve) {
  job job;
  if (!device->pending) pk_start_keeping(device);
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  put_generator(&job);
  if (is_prime(&job)) {
    pk_append_blind(device);
    append(
        &job,
        (pk_step){
            .operation = PK_OP_PREPARE_CURVE, .result = PK_DROP, .sources = {P, GX, GY, 0, A, B}},
        any());
  }
  modulo_n(&job, PK_OP_ORDER_REDUCE, PK_DROP, PK_SMALL, 0, any());
  return pk_run(device);
}

static pk_status run_for_public_key(const job* job, uint8_t d, uint8_t* x, uint8_t* y) {
  put_generator(job);
  if (is_prime(job) && has_protocols(job) && !job->device->blinding) {
    append(job,
           (pk_step){.operation = PK_OP_BASE_MULTIPLY,
                     .result = X,
                     .result_y = Y,
                     .sources = {P, GX, GY, d, A, B}},
           nonzero(PK_BAD_INPUT));
  } else {
    multiply_secret(job, Y, d, GX, nonzero(PK_BAD_INPUT));
  }
  return run_for_point(job, x, y, NULL, 0);
}

pk_status pk_generate_key(pk_device* device, const pk_curve* curve, uint8_t* d, uint8_t* x,
                          uint8_t* y) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  pk_put_random(device, Z, random_bytes(&job));
  reduce_random(&job, Z, Z, PK_NO_RANDOM);
  pk_output(device, Z, d, pk_order_bytes(curve), random_bytes(&job));
  return run_for_public_key(&job, Z, x, y);
}

pk_status pk_generate_stored_key(pk_device* device, const pk_curve* curve, unsigned index,
                                 uint8_t* x, uint8_t* y) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  pk_put_random(device, D, random_bytes(&job));
  const uint8_t slot = pk_replace_key(device, index, pk_order_bytes(curve));
  reduce_random(&job, slot, D, PK_NO_RANDOM);
  return run_for_public_key(&job, slot, x, y);
}

pk_status pk_public_key(pk_device* device, const pk_curve* curve, pk_number d, uint8_t* x,
                        uint8_t* y) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  if (!pk_is_sealed(d)) return run_for_public_key(&job, put_private_key(&job, d), x, y);
  pk_append(device, &(pk_step){.operation = PK_OP_SEALED_PUBLIC_KEY,
                               .result = X,
                               .result_y = Y,
                               .sources = {pk_handle(d, PK_USE_ECDSA), [4] = N}});
  return run_for_point(&job, x, y, NULL, 0);
}

pk_status pk_validate_public_key(pk_device* device, const pk_curve* curve, pk_point q) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  put_point(&job, QX, q);
  require_subgroup(&job);
  if (curve->cofactor == 1) {
    pk_lengths(device, job.bytes, 1, 0);
    multiply(&job, PK_DROP, PK_DROP, PK_SMALL + 1, QX, any());
  }
  return pk_run(device);
}

pk_status pk_decompress(pk_device* device, const pk_curve* curve, pk_number x, int odd,
                        uint8_t* y) {
  job job;
  const pk_status status = begin(&job, device, curve, 0);
  if (status != PK_OK) return status;
  pk_require(device, PK_CAPABILITIES_DECOMPRESS);
  if (!is_prime(&job)) pk_fail(device, PK_UNSUPPORTED);
  put(&job, X, x);
  append(&job,
         (pk_step){.operation = PK_OP_DECOMPRESS,
                   .result = PK_DROP,
                   .result_y = Y,
                   .sources = {P, X, odd ? PK_SMALL + 1 : PK_SMALL, 0, A, B}},
         any());
  output_element(&job, Y, y, 0);
  return pk_run(device);
}

/* ---- ECDH ---- */

static void put_cofactor(const job* job, uint32_t h) {
  const uint8_t bytes[] = {(uint8_t)(h >> 24), (uint8_t)(h >> 16), (uint8_t)(h >> 8), (uint8_t)h};
  put(job, Z, pk_bytes(bytes, sizeof bytes));
  if (job->curve->order_bits <= 8 * sizeof h) reduce(job, Z, Z, any());
}

/* The vault checks the order of what it is given, which with a cofactor is h times the peer's key.
 */
static void agree_sealed(const job* job, pk_number d, uint32_t h) {
  if (h != 1) {
    require_subgroup(job);
    put_cofactor(job, h);
    multiply(job, QX, QY, Z, QX, any());
  }
  const int meets_order_two = is_prime(job) && job->curve->cofactor != 1;
  pk_append_seeded(job->device, (pk_step){.operation = PK_OP_SEALED_ECDH,
                                          .result = X,
                                          .sources = {pk_handle(d, 0), QX, QY, 0, N},
                                          .meaning = PK_NOT_IN_SUBGROUP,
                                          .also = meets_order_two ? PK_UNSUPPORTED : PK_OK});
}

/* Once the peer's key has order n, h*d may be taken modulo n, where it fits the engines. */
static void agree_openly(const job* job, pk_number d, uint32_t h) {
  require_subgroup(job);
  uint8_t scalar = put_private_key(job, d);
  if (h != 1) {
    put_cofactor(job, h);
    modulo_n(job, PK_OP_PRODUCT, T, scalar, Z, any());
    scalar = T;
  }
  multiply_secret(job, PK_DROP, scalar, QX, nonzero(PK_BAD_INPUT));
}

static pk_status agree(pk_device* device, const pk_curve* curve, pk_number d, pk_point peer,
                       uint32_t h, uint8_t* secret) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  put_point(&job, QX, peer);
  (pk_is_sealed(d) ? agree_sealed : agree_openly)(&job, d, h);
  output_element(&job, X, secret, 1);
  return pk_run(device);
}

pk_status pk_ecdh(pk_device* device, const pk_curve* curve, pk_number d, pk_point peer,
                  uint8_t* secret) {
  return agree(device, curve, d, peer, 1, secret);
}

pk_status pk_ecdh_cofactor(pk_device* device, const pk_curve* curve, pk_number d, pk_point peer,
                           uint8_t* secret) {
  return agree(device, curve, d, peer, curve->cofactor, secret);
}

/* ---- ECDSA ---- */

/* What the hardware's own refusal of a nonce or a signature means. */
PK_INLINE rule rejection(pk_status meaning) { return (rule){0, (uint8_t)meaning, PK_OK}; }

/* R = x(k*G) and S = (Z + R*d)/k, modulo n. */
PK_INLINE void sign_at_once(const job* job, uint8_t operation, uint8_t modulus, uint8_t x,
                            uint8_t d, uint8_t k) {
  const pk_step step = {.operation = operation,
                        .result = R,
                        .result_y = S,
                        .sources = {modulus, x, GY, Z, A, B, N, d, k}};
  pk_append_blind(job->device);
  append(job, step, rejection(PK_BAD_NONCE));
}

PK_APART void sign_on_ladder(const job* job, uint8_t d, uint8_t k) {
  /* Only a stored nonce can still be too wide for the ladder. */
  multiply_secret(job, PK_DROP, k, GX, k == K ? any() : (rule){0, PK_BAD_NONCE, PK_OUT_OF_RANGE});
  sign_at_once(job, PK_OP_SIGN_SCALARS, N, X, d, k);
}

PK_APART void sign_in_steps(const job* job, uint8_t d, uint8_t k) {
  require_scalar(job, d, PK_OUT_OF_RANGE);
  require_scalar(job, k, PK_BAD_NONCE);
  reduce(job, Z, Z, any());
  multiply(job, R, PK_DROP, k, GX, any());
  reduce(job, R, R, nonzero(PK_BAD_NONCE));
  modulo_n(job, PK_OP_PRODUCT, T, R, d, any());
  modulo_n(job, PK_OP_SUM, T, T, Z, any());
  invert(job, K, k);
  modulo_n(job, PK_OP_SIGNATURE_PRODUCT, S, K, T, nonzero(PK_BAD_NONCE));
}

PK_INLINE pk_status run_for_signature(const job* job, uint8_t d, uint8_t k, uint8_t* r,
                                      uint8_t* s) {
  put_generator(job);
  if (!has_protocols(job)) {
    sign_in_steps(job, d, k);
  } else if (is_prime(job)) {
    sign_at_once(job, PK_OP_SIGN, P, GX, d, k);
  } else {
    sign_on_ladder(job, d, k);
  }
  pk_output(job->device, R, r, pk_order_bytes(job->curve), 0);
  pk_output(job->device, S, s, pk_order_bytes(job->curve), 0);
  return pk_run(job->device);
}

/* The vault derives the nonce. The added data goes into its receipt, and so into a readable slot.
 */
PK_APART pk_status sign_sealed(const job* job, pk_number d, pk_sha sha, pk_number digest,
                               pk_number extra, uint8_t* r, uint8_t* s) {
  pk_device* device = job->device;
  const uint8_t handle = pk_handle(d, sha % 4);
  const size_t order_bytes = pk_order_bytes(job->curve);
  put_digest(job, digest);
  pk_lengths(device, job->bytes, extra.length, 0);
  if (pk_readable(device, digest) && pk_readable(device, extra)) {
    const unsigned shift = (unsigned)(8 * order_bytes - job->curve->order_bits);
    pk_put_bytes(device, QX, extra.bytes, extra.length);
    pk_expect_receipt(device, handle,
                      pk_fold_bytes(extra.bytes, extra.length) ^
                          (is_long(job, digest) ? pk_fold_number(digest.bytes, order_bytes, shift)
                                                : pk_fold_number(digest.bytes, digest.length, 0)));
  }
  pk_append_seeded(device, (pk_step){.operation = PK_OP_SEALED_SIGN,
                                     .result = R,
                                     .result_y = S,
                                     .sources = {handle, Z, QX, 0, N},
                                     .meaning = PK_BAD_NONCE});
  pk_output(device, R, r, order_bytes, 0);
  pk_output(device, S, s, order_bytes, 0);
  return pk_run(device);
}

PK_APART pk_status sign_sealed_at_random(const job* job, pk_number d, pk_number digest, uint8_t* r,
                                         uint8_t* s) {
  uint8_t extra[PK_SEED_BYTES];
  pk_draw(job->device, extra, sizeof extra);
  return sign_sealed(job, d, PK_SHA256, digest, pk_bytes(extra, sizeof extra), r, s);
}

/* Without a nonce it draws one. */
PK_INLINE pk_status sign(pk_device* device, const pk_curve* curve, pk_number d, pk_number digest,
                         const pk_number* nonce, uint8_t* r, uint8_t* s) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  if (nonce == NULL && pk_is_sealed(d)) return sign_sealed_at_random(&job, d, digest, r, s);
  const uint8_t key = pk_put_secret(device, D, d, job.bytes);
  uint8_t k = K;
  if (nonce == NULL) {
    pk_put_random(device, K, random_bytes(&job));
    reduce_random(&job, K, K, PK_BAD_NONCE);
  } else {
    if (nonce->bytes != NULL && !pk_fits(*nonce, curve->order_bits)) pk_fail(device, PK_BAD_NONCE);
    k = pk_put_secret(device, K, *nonce, job.bytes);
  }
  put_digest(&job, digest);
  return run_for_signature(&job, key, k, r, s);
}

pk_status pk_sign(pk_device* device, const pk_curve* curve, pk_number d, pk_number digest,
                  uint8_t* r, uint8_t* s) {
  return sign(device, curve, d, digest, NULL, r, s);
}

pk_status pk_sign_with_nonce(pk_device* device, const pk_curve* curve, pk_number d,
                             pk_number digest, pk_number k, uint8_t* r, uint8_t* s) {
  return sign(device, curve, d, digest, &k, r, s);
}

pk_status pk_sign_deterministic(pk_device* device, const pk_curve* curve, pk_number d, pk_sha sha,
                                pk_number digest, pk_number extra, uint8_t* r, uint8_t* s) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  pk_require_sha(device, sha);
  if (extra.length > PK_MAX_BYTES) pk_fail(device, PK_OUT_OF_RANGE);
  if (pk_is_sealed(d)) return sign_sealed(&job, d, sha, digest, extra, r, s);
  const uint8_t key = pk_put_secret(device, D, d, job.bytes);
  if (pk_readable(device, extra) && extra.length > 0) {
    pk_put_bytes(device, T, extra.bytes, extra.length);
  }
  put_digest(&job, digest);
  modulo_n(&job, PK_OP_DIGEST_REDUCE, Z, Z, 0, any());
  pk_lengths(device, job.bytes, extra.length, 0);
  pk_append_nonce(device, &(pk_step){.operation = pk_with_sha(PK_OP_NONCE, sha),
                                     .result = K,
                                     .sources = {N, 0, T, 0, key, Z},
                                     .meaning = PK_BAD_NONCE});
  pk_lengths(device, job.bytes, job.bytes, 0);
  return run_for_signature(&job, key, K, r, s);
}

PK_INLINE void put_signature_half(const job* job, uint8_t slot, pk_number half) {
  if (half.bytes != NULL && !pk_fits(half, 8 * job->bytes)) pk_fail(job->device, PK_BAD_SIGNATURE);
  put(job, slot, half);
}

/* Z = Z/S and S = R/S, modulo n, for R and S from 1 to n - 1. */
static void divide_by_s(const job* job) {
  if (has_protocols(job)) {
    append(job,
           (pk_step){.operation = PK_OP_VERIFY_SCALARS,
                     .result = Z,
                     .result_y = S,
                     .sources = {N, 0, 0, Z, 0, 0, 0, R, S}},
           rejection(PK_BAD_SIGNATURE));
    return;
  }
  require_scalar(job, R, PK_BAD_SIGNATURE);
  /* Montgomery products take a third of the time, and their factors cancel in z/(s/R)/R. The first
   * also checks that 0 < s < n. */
  modulo_n(job, PK_OP_MONTGOMERY_PRODUCT, S, S, PK_SMALL + 1, in_range(PK_BAD_SIGNATURE));
  reduce(job, Z, Z, any());
  invert(job, S, S);
  modulo_n(job, PK_OP_MONTGOMERY_PRODUCT, Z, Z, S, any());
  modulo_n(job, PK_OP_MONTGOMERY_PRODUCT, S, R, S, any());
}

PK_APART void verify_in_steps(const job* job) {
  const rule equal = {PK_EXPECT_ZERO, PK_BAD_SIGNATURE, PK_OK};
  divide_by_s(job);
  double_multiply(job, Z, S, nonzero(PK_BAD_SIGNATURE));
  reduce(job, X, X, any());
  modulo_n(job, PK_OP_DIFFERENCE, PK_DROP, X, R, equal);
}

/* r = x((z/s)*G + (r/s)*Q) modulo n */
pk_status pk_verify(pk_device* device, const pk_curve* curve, pk_point q, pk_number digest,
                    pk_number r, pk_number s) {
  job job;
  const pk_status status = begin(&job, device, curve, 1);
  if (status != PK_OK) return status;
  put_point(&job, QX, q);
  require_subgroup(&job);
  put_signature_half(&job, R, r);
  put_signature_half(&job, S, s);
  put_digest(&job, digest);
  put_generator(&job);
  if (is_prime(&job) && has_protocols(&job)) {
    append(&job,
           (pk_step){.operation = PK_OP_VERIFY,
                     .result = R,
                     .result_y = S,
                     .sources = {P, GX, GY, Z, A, B, N, QX, QY}},
           rejection(PK_BAD_SIGNATURE));
  } else {
    verify_in_steps(&job);
  }
  return pk_run(device);
}
