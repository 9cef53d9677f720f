/* From PSA's key types and formats to a scheme, a curve and numbers. */
#include "pkcore_psa_internal.h"

enum { BITS_25519 = 255, LEAST_RSA_BYTES = 16 };

static const struct {
  psa_ecc_family_t family;
  const pk_curve* curve;
} curves[] = {
    {PSA_ECC_FAMILY_SECP_R1, &pk_p192},
    {PSA_ECC_FAMILY_SECP_R1, &pk_p224},
    {PSA_ECC_FAMILY_SECP_R1, &pk_p256},
    {PSA_ECC_FAMILY_SECP_R1, &pk_p384},
    {PSA_ECC_FAMILY_SECP_R1, &pk_p521},
    {PSA_ECC_FAMILY_SECP_K1, &pk_secp256k1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p160r1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p192r1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p224r1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p256r1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p320r1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p384r1},
    {PSA_ECC_FAMILY_BRAINPOOL_P_R1, &pk_brainpool_p512r1},
    {PSA_ECC_FAMILY_SECT_K1, &pk_k163},
    {PSA_ECC_FAMILY_SECT_K1, &pk_k233},
    {PSA_ECC_FAMILY_SECT_K1, &pk_k283},
    {PSA_ECC_FAMILY_SECT_K1, &pk_k409},
    {PSA_ECC_FAMILY_SECT_K1, &pk_k571},
    {PSA_ECC_FAMILY_SECT_R2, &pk_b163},
    {PSA_ECC_FAMILY_SECT_R1, &pk_b233},
    {PSA_ECC_FAMILY_SECT_R1, &pk_b283},
    {PSA_ECC_FAMILY_SECT_R1, &pk_b409},
    {PSA_ECC_FAMILY_SECT_R1, &pk_b571},
};

static size_t data_bytes(const pk_psa_key* key) {
  return key->is_pair ? key->bytes : key->public_bytes;
}

/* Makes the key one of that size, and returns whether `bits`, or else `length`, asks for it. */
static int try_size(pk_psa_key* key, size_t own_bits, size_t bits, size_t length) {
  key->bits = own_bits;
  key->bytes = PSA_BITS_TO_BYTES(own_bits);
  key->public_bytes = key->curve != NULL ? 1 + 2 * key->bytes : key->bytes;
  return bits != 0 ? bits == own_bits : length == data_bytes(key);
}

static int find_curve(pk_psa_key* key, psa_ecc_family_t family, size_t bits, size_t length) {
  if (family == PSA_ECC_FAMILY_MONTGOMERY || family == PSA_ECC_FAMILY_TWISTED_EDWARDS) {
    key->scheme = family == PSA_ECC_FAMILY_MONTGOMERY ? &pk_psa_x25519 : &pk_psa_ed25519;
    return try_size(key, BITS_25519, bits, length);
  }
  key->scheme = &pk_psa_weierstrass;
  for (size_t i = 0; i < sizeof curves / sizeof curves[0]; ++i) {
    key->curve = curves[i].curve;
    if (curves[i].family == family && try_size(key, key->curve->field_bits, bits, length)) return 1;
  }
  return 0;
}

/* An RSA key's size is left for its numbers to tell. */
static psa_status_t start(pk_psa_key* key, const psa_key_attributes_t* attributes, size_t length) {
  const psa_key_type_t type = psa_get_key_type(attributes);
  *key = (pk_psa_key){.scheme = &pk_psa_rsa, .is_pair = PSA_KEY_TYPE_IS_KEY_PAIR(type)};
  const int known = PSA_KEY_TYPE_IS_RSA(type) ||
                    (PSA_KEY_TYPE_IS_ECC(type) && find_curve(key, PSA_KEY_TYPE_ECC_GET_FAMILY(type),
                                                             psa_get_key_bits(attributes), length));
  return known ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t pk_psa_describe(pk_psa_key* key, const psa_key_attributes_t* attributes) {
  return start(key, attributes, 0);
}

psa_status_t pk_psa_read_rsa_key(pk_psa_key* key, pk_number der, int is_pair) {
  const pk_rsa_key* rsa = &key->rsa;
  if (!pk_psa_read_rsa(&key->rsa, der, is_pair)) return PSA_ERROR_INVALID_ARGUMENT;
  key->bytes = rsa->n.length;
  key->bits = 8 * key->bytes;
  /* Mbed TLS takes only moduli of whole bytes too. */
  if (key->bytes > PK_MAX_BYTES || rsa->n.bytes[0] < 0x80) return PSA_ERROR_NOT_SUPPORTED;
  const uint8_t e_low = rsa->e.bytes[rsa->e.length - 1];
  const int sound = key->bytes >= LEAST_RSA_BYTES && rsa->e.length <= key->bytes &&
                    e_low % 2 == 1 && (rsa->e.length > 1 || e_low > 1);
  return sound ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

psa_status_t pk_psa_read(pk_psa_key* key, const psa_key_attributes_t* attributes, pk_number data) {
  const psa_status_t status = start(key, attributes, data.length);
  if (status != PSA_SUCCESS) return status;
  if (key->scheme == &pk_psa_rsa) return pk_psa_read_rsa_key(key, data, key->is_pair);
  if (data.length != data_bytes(key)) return PSA_ERROR_INVALID_ARGUMENT;
  if (key->is_pair) {
    key->secret = data;
  } else {
    key->public_key = data.bytes;
  }
  return PSA_SUCCESS;
}

psa_status_t pk_psa_enter_with(pk_psa_key* key, psa_status_t if_detached) {
  const psa_status_t status = pk_psa_enter(&key->device, if_detached);
  if (status != PSA_SUCCESS) return status;
  return key->scheme->fits(key) ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t pk_psa_need_public_key(pk_psa_key* key) {
  if (key->public_key != NULL) return PSA_SUCCESS;
  const pk_status status = key->scheme->derive(key);
  if (status == PK_OK) key->public_key = key->point;
  return pk_psa_status(status);
}

psa_status_t pk_psa_output(pk_number bytes, uint8_t* output, size_t size, size_t* length) {
  if (size < bytes.length) return PSA_ERROR_BUFFER_TOO_SMALL;
  pk_psa_copy(output, bytes);
  *length = bytes.length;
  return PSA_SUCCESS;
}
