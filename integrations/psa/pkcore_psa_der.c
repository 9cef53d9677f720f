/* RSA's keys in DER, after RFC 8017, appendix A.1. */
#include "pkcore_psa_internal.h"

enum { INTEGER = 0x02, SEQUENCE = 0x30, LONG_FORM = 0x80, SIGN = 0x80 };

static void skip(pk_number* rest, size_t count) {
  rest->bytes += count;
  rest->length -= count;
}

/* Takes one value of up to 65,535 bytes off the front. */
static int take(pk_number* rest, uint8_t tag, pk_number* contents) {
  if (rest->length < 2 || rest->bytes[0] != tag) return 0;
  size_t length = rest->bytes[1];
  skip(rest, 2);
  if (length >= LONG_FORM) {
    const size_t digits = length - LONG_FORM;
    if (digits == 0 || digits > 2 || digits > rest->length) return 0;
    length = digits == 1 ? rest->bytes[0] : (size_t)rest->bytes[0] << 8 | rest->bytes[1];
    skip(rest, digits);
  }
  if (length > rest->length) return 0;
  *contents = pk_bytes(rest->bytes, length);
  skip(rest, length);
  return 1;
}

/* It is not negative. It loses its leading zeros, but keeps one byte. */
static int take_integer(pk_number* rest, pk_number* value) {
  if (!take(rest, INTEGER, value) || value->length == 0 || value->bytes[0] >= SIGN) return 0;
  while (value->length > 1 && value->bytes[0] == 0) skip(value, 1);
  return 1;
}

int pk_psa_read_rsa(pk_rsa_key* key, pk_number der, int is_pair) {
  pk_number rest, version, d;
  pk_number* const secrets[] = {&d, &key->p, &key->q, &key->dp, &key->dq, &key->q_inverse};
  if (!take(&der, SEQUENCE, &rest) || der.length != 0) return 0;
  if (is_pair && (!take_integer(&rest, &version) || version.bytes[0] != 0)) return 0;
  if (!take_integer(&rest, &key->n) || !take_integer(&rest, &key->e)) return 0;
  for (size_t i = 0; is_pair && i < sizeof secrets / sizeof secrets[0]; ++i) {
    if (!take_integer(&rest, secrets[i])) return 0;
  }
  return rest.length == 0;
}

/* Each writer returns the offset after what it has written, or with NULL would have. */
static size_t put_byte(uint8_t* der, size_t at, size_t byte) {
  if (der != NULL) der[at] = (uint8_t)byte;
  return at + 1;
}

static size_t put_header(uint8_t* der, size_t at, uint8_t tag, size_t length) {
  at = put_byte(der, at, tag);
  if (length >= LONG_FORM) at = put_byte(der, at, LONG_FORM + (length > 0xff ? 2 : 1));
  if (length > 0xff) at = put_byte(der, at, length >> 8);
  return put_byte(der, at, length);
}

static size_t put_integer(uint8_t* der, size_t at, pk_number value) {
  const size_t zeros = value.bytes[0] >= SIGN;
  at = put_header(der, at, INTEGER, zeros + value.length);
  if (zeros > 0) at = put_byte(der, at, 0);
  if (der != NULL) pk_psa_copy(der + at, value);
  return at + value.length;
}

size_t pk_psa_write_rsa_public(const pk_rsa_key* key, uint8_t* der) {
  const size_t length = put_integer(NULL, put_integer(NULL, 0, key->n), key->e);
  return put_integer(der, put_integer(der, put_header(der, 0, SEQUENCE, length), key->n), key->e);
}
