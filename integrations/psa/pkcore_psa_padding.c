/* EMSA-PKCS1-v1_5 and EMSA-PSS of RFC 8017, for a modulus of whole bytes. The device hashes. */
#include "pkcore_psa_internal.h"

/* ---- PKCS #1 v1.5 ---- */

enum { INFO_BYTES = 19, LEAST_PADDING = 11 };

/* The last number of each identifier below 2.16.840.1.101.3.4.2, from 1 on. */
static const struct {
  psa_algorithm_t alg;
  uint8_t bytes;
} nist_hashes[] = {{PSA_ALG_SHA_256, 32},  {PSA_ALG_SHA_384, 48},     {PSA_ALG_SHA_512, 64},
                   {PSA_ALG_SHA_224, 28},  {PSA_ALG_SHA_512_224, 28}, {PSA_ALG_SHA_512_256, 32},
                   {PSA_ALG_SHA3_224, 28}, {PSA_ALG_SHA3_256, 32},    {PSA_ALG_SHA3_384, 48},
                   {PSA_ALG_SHA3_512, 64}};

/* A DigestInfo up to its digest, whose length is the last byte. Returns its own length, or 0. */
static size_t digest_info(psa_algorithm_t hash, uint8_t info[INFO_BYTES]) {
  static const uint8_t sha1[] = {0x30, 33, 0x30, 9, 6, 5, 43, 14, 3, 2, 26, 5, 0, 4, 20};
  if (hash == PSA_ALG_SHA_1) {
    pk_psa_copy(info, pk_bytes(sha1, sizeof sha1));
    return sizeof sha1;
  }
  for (size_t i = 0; i < sizeof nist_hashes / sizeof nist_hashes[0]; ++i) {
    if (nist_hashes[i].alg != hash) continue;
    const uint8_t bytes = nist_hashes[i].bytes, all = (uint8_t)(INFO_BYTES - 2 + bytes);
    const uint8_t nist[INFO_BYTES] = {
        0x30, all, 0x30, 13, 6, 9, 96, 0x86, 72, 1, 101, 3, 4, 2, (uint8_t)(i + 1), 5, 0, 4, bytes};
    pk_psa_copy(info, pk_bytes(nist, sizeof nist));
    return sizeof nist;
  }
  return 0;
}

static psa_status_t check_pkcs1_request(const pk_psa_key* key, const pk_psa_request* request) {
  uint8_t info[INFO_BYTES];
  const size_t length = digest_info(PSA_ALG_SIGN_GET_HASH(request->alg), info);
  if (request->alg != PSA_ALG_RSA_PKCS1V15_SIGN_RAW) {
    if (length == 0) return PSA_ERROR_NOT_SUPPORTED;
    if (request->input.length != info[length - 1]) return PSA_ERROR_INVALID_ARGUMENT;
  }
  const int fits = request->input.length <= key->bytes &&
                   request->input.length + length + LEAST_PADDING <= key->bytes;
  return fits ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

/* XORs 00 01 ff..ff 00 DigestInfo into the block. */
static void add_pkcs1(const pk_psa_key* key, const pk_psa_request* request, uint8_t* block) {
  uint8_t info[INFO_BYTES];
  const size_t length = digest_info(PSA_ALG_SIGN_GET_HASH(request->alg), info);
  const size_t digest_at = key->bytes - request->input.length, info_at = digest_at - length;
  block[1] ^= 1;
  for (size_t i = 2; i < info_at - 1; ++i) block[i] ^= 0xff;
  for (size_t i = 0; i < length; ++i) block[info_at + i] ^= info[i];
  for (size_t i = 0; i < request->input.length; ++i)
    block[digest_at + i] ^= request->input.bytes[i];
}

/* ---- PSS: the block is DB, H and bc, where DB is 00..00 01 salt under a mask from H. ---- */

enum { TRAILER = 0xbc, TOP_BIT = 0x80 };

typedef struct {
  pk_device* device;
  pk_sha sha;
  pk_number digest;
  size_t db_bytes;
  size_t salt_bytes; /* the digest's length, or as much of it as fits */
} pss;

static psa_status_t check_pss_request(const pk_psa_key* key, const pk_psa_request* request) {
  pk_sha sha;
  if (!pk_psa_find_sha(PSA_ALG_SIGN_GET_HASH(request->alg), &sha) ||
      !pk_psa_has(key->device, PK_CAPABILITIES_SHA2)) {
    return PSA_ERROR_NOT_SUPPORTED;
  }
  const size_t length = pk_digest_bytes(sha);
  const int fits = request->input.length == length && length + 2 <= key->bytes;
  return fits ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

static pss pss_for(const pk_psa_key* key, const pk_psa_request* request) {
  const size_t length = request->input.length, db_bytes = key->bytes - length - 1;
  pss job = {key->device, PK_SHA256, request->input, db_bytes,
             length < db_bytes ? length : db_bytes - 1};
  pk_psa_find_sha(PSA_ALG_SIGN_GET_HASH(request->alg), &job.sha);
  return job;
}

static pk_status hash_salted(const pss* job, pk_number salt, uint8_t* h) {
  static const uint8_t zeros[8] = {0};
  const pk_number pieces[] = {pk_bytes(zeros, sizeof zeros), job->digest, salt};
  pk_hash_context context;
  pk_status status = pk_hash_begin(job->device, &context, job->sha);
  for (size_t i = 0; i < sizeof pieces / sizeof pieces[0] && status == PK_OK; ++i) {
    status = pk_hash_update(job->device, &context, pieces[i]);
  }
  return status == PK_OK ? pk_hash_finish(job->device, &context, h) : status;
}

/* XORs MGF1 of H into DB, whose top bit is not a part of it. */
static pk_status add_mask(const pss* job, uint8_t* block) {
  const size_t length = job->digest.length;
  uint8_t seed[PK_MAX_DIGEST_BYTES + 4] = {0}, mask[PK_MAX_DIGEST_BYTES];
  pk_psa_copy(seed, pk_bytes(block + job->db_bytes, length));
  for (size_t at = 0; at < job->db_bytes; at += length, ++seed[length + 3]) {
    const pk_status status = pk_hash(job->device, job->sha, pk_bytes(seed, length + 4), mask);
    if (status != PK_OK) return status;
    for (size_t i = 0; i < length && at + i < job->db_bytes; ++i) block[at + i] ^= mask[i];
  }
  block[0] &= TOP_BIT - 1;
  return PK_OK;
}

static psa_status_t pad_pss(const pss* job, uint8_t* block) {
  const pk_platform* platform = &job->device->platform;
  uint8_t *h = block + job->db_bytes, *salt = h - job->salt_bytes;
  /* Mbed TLS shortens the salt by two bytes at most, which is SHA-512's case with 1,024 bits. */
  if (job->salt_bytes + 2 < job->digest.length) return PSA_ERROR_INVALID_ARGUMENT;
  if (platform->random == NULL || platform->random(platform->context, salt, job->salt_bytes) != 0) {
    return PSA_ERROR_INSUFFICIENT_ENTROPY;
  }
  salt[-1] = 1;
  h[job->digest.length] = TRAILER;
  const pk_status status = hash_salted(job, pk_bytes(salt, job->salt_bytes), h);
  return pk_psa_status(status == PK_OK ? add_mask(job, block) : status);
}

static psa_status_t check_pss(const pss* job, int any_salt, uint8_t* block) {
  const uint8_t* h = block + job->db_bytes;
  uint8_t expected[PK_MAX_DIGEST_BYTES];
  if (block[0] >= TOP_BIT || h[job->digest.length] != TRAILER) return PSA_ERROR_INVALID_SIGNATURE;
  pk_status status = add_mask(job, block);
  if (status != PK_OK) return pk_psa_status(status);

  size_t one = 0;
  while (one < job->db_bytes - 1 && block[one] == 0) ++one;
  const pk_number salt = pk_bytes(block + one + 1, job->db_bytes - one - 1);
  if (block[one] != 1 || (!any_salt && salt.length != job->salt_bytes)) {
    return PSA_ERROR_INVALID_SIGNATURE;
  }
  status = hash_salted(job, salt, expected);
  if (status != PK_OK) return pk_psa_status(status);
  return pk_psa_equal(h, expected, job->digest.length) ? PSA_SUCCESS : PSA_ERROR_INVALID_SIGNATURE;
}

/* ---- Either ---- */

psa_status_t pk_psa_check_rsa_request(const pk_psa_key* key, const pk_psa_request* request) {
  if (PSA_ALG_IS_RSA_PSS(request->alg)) return check_pss_request(key, request);
  if (PSA_ALG_IS_RSA_PKCS1V15_SIGN(request->alg)) return check_pkcs1_request(key, request);
  return PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t pk_psa_pad(const pk_psa_key* key, const pk_psa_request* request, uint8_t* block) {
  pk_psa_wipe(block, key->bytes);
  if (PSA_ALG_IS_RSA_PSS(request->alg)) {
    const pss job = pss_for(key, request);
    return pad_pss(&job, block);
  }
  add_pkcs1(key, request, block);
  return PSA_SUCCESS;
}

psa_status_t pk_psa_check_padding(const pk_psa_key* key, const pk_psa_request* request,
                                  uint8_t* block) {
  if (PSA_ALG_IS_RSA_PSS(request->alg)) {
    const pss job = pss_for(key, request);
    return check_pss(&job, PSA_ALG_IS_RSA_PSS_ANY_SALT(request->alg), block);
  }
  unsigned difference = 0;
  add_pkcs1(key, request, block);
  for (size_t i = 0; i < key->bytes; ++i) difference |= block[i];
  return difference == 0 ? PSA_SUCCESS : PSA_ERROR_INVALID_SIGNATURE;
}
