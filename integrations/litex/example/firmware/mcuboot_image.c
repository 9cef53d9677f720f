/* An image is a header, the payload, an optional area of protected TLVs, and the other TLVs. The
 * hash covers all but those last. Numbers are little-endian. */
#include "mcuboot_image.h"

#define HEADER_MAGIC 0x96f3b83du

/* Offsets in the header. */
enum { HEADER_SIZE = 8, PROTECTED_SIZE = 10, PAYLOAD_SIZE = 12, HEADER_END = 32 };
enum { AREA_PROTECTED = 0x6908, AREA_UNPROTECTED = 0x6907 };
enum { TLV_KEY_HASH = 0x01, TLV_SHA256 = 0x10, TLV_ECDSA = 0x22, TLV_ED25519 = 0x24 };
enum { DER_INTEGER = 0x02, DER_SEQUENCE = 0x30 };
/* The raw key is the end of its DER. */
enum { P256_DER_BYTES = 91, ED25519_DER_BYTES = 44, COORDINATE_BYTES = 32, HASH_BYTES = 32 };

typedef struct {
  pk_number hashed, key_hash, hash, signature;
} image_parts;

const char* image_verdict_name(image_verdict verdict) {
  static const char* const names[] = {"accepted", "malformed",     "other_key",
                                      "bad_hash", "bad_signature", "unchecked"};
  return names[verdict];
}

int same_bytes(pk_number a, pk_number b) {
  if (a.length != b.length) return 0;
  for (size_t i = 0; i < a.length; ++i) {
    if (a.bytes[i] != b.bytes[i]) return 0;
  }
  return 1;
}

static uint32_t read16(const uint8_t* bytes) { return bytes[0] | (uint32_t)bytes[1] << 8; }
static uint32_t read32(const uint8_t* bytes) { return read16(bytes) | read16(bytes + 2) << 16; }

/* Moves the first `length` bytes of `rest` to `part`. Returns 0 if there are fewer. */
static int take(pk_number* rest, size_t length, pk_number* part) {
  if (length > rest->length) return 0;
  *part = pk_bytes(rest->bytes, length);
  rest->bytes += length;
  rest->length -= length;
  return 1;
}

/* An area starts with its magic number and its length, which counts those four bytes too. */
static int take_area(pk_number* rest, uint32_t magic, pk_number* tlvs) {
  pk_number head;
  return take(rest, 4, &head) && read16(head.bytes) == magic && read16(head.bytes + 2) >= 4 &&
         take(rest, read16(head.bytes + 2) - 4, tlvs);
}

static int find_tlvs(pk_number tlvs, uint32_t signature_type, image_parts* parts) {
  parts->key_hash.bytes = parts->hash.bytes = parts->signature.bytes = NULL;
  while (tlvs.length > 0) {
    pk_number head, other;
    if (!take(&tlvs, 4, &head)) return 0;
    const uint32_t type = read16(head.bytes);
    other.bytes = NULL;
    pk_number* value = type == TLV_KEY_HASH     ? &parts->key_hash
                       : type == TLV_SHA256     ? &parts->hash
                       : type == signature_type ? &parts->signature
                                                : &other;
    if (value->bytes != NULL || !take(&tlvs, read16(head.bytes + 2), value)) return 0;
  }
  return parts->key_hash.bytes != NULL && parts->hash.bytes != NULL;
}

static int split(pk_number slot, uint32_t signature_type, image_parts* parts) {
  const uint8_t* header = slot.bytes;
  pk_number part;
  if (slot.length < HEADER_END || read32(header) != HEADER_MAGIC) return 0;
  if (read16(header + HEADER_SIZE) < HEADER_END) return 0;
  if (!take(&slot, read16(header + HEADER_SIZE), &part)) return 0;
  if (!take(&slot, read32(header + PAYLOAD_SIZE), &part)) return 0;
  const uint32_t protected_size = read16(header + PROTECTED_SIZE);
  if (protected_size != 0) {
    if (!take_area(&slot, AREA_PROTECTED, &part) || part.length + 4 != protected_size) return 0;
  }
  parts->hashed = pk_bytes(header, (size_t)(slot.bytes - header));
  return take_area(&slot, AREA_UNPROTECTED, &part) && find_tlvs(part, signature_type, parts);
}

/* Every length in a signature on P-256 fits one byte. */
static int take_der(pk_number* rest, uint8_t tag, pk_number* value) {
  pk_number head;
  return take(rest, 2, &head) && head.bytes[0] == tag && head.bytes[1] < 0x80 &&
         take(rest, head.bytes[1], value);
}

/* DER has one form for a number: not negative, and with a leading zero only for the sign. */
static int take_integer(pk_number* rest, pk_number* value) {
  if (!take_der(rest, DER_INTEGER, value) || value->length == 0) return 0;
  if (value->bytes[0] != 0) return value->bytes[0] < 0x80;
  return value->length > 1 && value->bytes[1] >= 0x80;
}

/* Zeros may follow the sequence, as `imgtool sign --pad-sig` adds them. */
static pk_status verify_p256(pk_device* device, pk_number key, pk_number hash, pk_number der) {
  const uint8_t* y = key.bytes + key.length - COORDINATE_BYTES;
  const pk_point q = {pk_bytes(y - COORDINATE_BYTES, COORDINATE_BYTES),
                      pk_bytes(y, COORDINATE_BYTES)};
  pk_number pair, r, s;
  if (!take_der(&der, DER_SEQUENCE, &pair) || !take_integer(&pair, &r) ||
      !take_integer(&pair, &s) || pair.length != 0) {
    return PK_BAD_SIGNATURE;
  }
  for (size_t i = 0; i < der.length; ++i) {
    if (der.bytes[i] != 0) return PK_BAD_SIGNATURE;
  }
  return pk_verify(device, &pk_p256, q, hash, r, s);
}

/* The message that imgtool signs is the hash. */
static pk_status verify_ed25519(pk_device* device, pk_number key, pk_number hash,
                                pk_number signature) {
  const pk_number raw = pk_bytes(key.bytes + key.length - PK_25519_BYTES, PK_25519_BYTES);
  return pk_ed25519_verify(device, NULL, raw, hash, signature);
}

image_verdict image_check(pk_device* device, pk_number slot, pk_number key) {
  const int p256 = key.length == P256_DER_BYTES;
  uint8_t digest[HASH_BYTES];
  const pk_number hash = pk_bytes(digest, sizeof digest);
  image_parts parts;
  if (!p256 && key.length != ED25519_DER_BYTES) return IMAGE_UNCHECKED;
  if (!split(slot, p256 ? TLV_ECDSA : TLV_ED25519, &parts)) return IMAGE_MALFORMED;

  if (pk_hash(device, PK_SHA256, key, digest) != PK_OK) return IMAGE_UNCHECKED;
  if (!same_bytes(hash, parts.key_hash)) return IMAGE_OTHER_KEY;
  if (parts.signature.bytes == NULL) return IMAGE_MALFORMED;
  if (pk_hash(device, PK_SHA256, parts.hashed, digest) != PK_OK) return IMAGE_UNCHECKED;
  if (!same_bytes(hash, parts.hash)) return IMAGE_BAD_HASH;

  const pk_status status = p256 ? verify_p256(device, key, hash, parts.signature)
                                : verify_ed25519(device, key, hash, parts.signature);
  if (status == PK_BAD_SIGNATURE) return IMAGE_BAD_SIGNATURE;
  return status == PK_OK ? IMAGE_ACCEPTED : IMAGE_UNCHECKED;
}
