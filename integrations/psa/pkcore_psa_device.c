/* The attached device: its lock, its errors, and its restart. */
#include "pkcore_psa_internal.h"

static pk_psa_config attached;

static void lock(void) {
  if (attached.lock != NULL) attached.lock(attached.context);
}

static void unlock(void) {
  if (attached.unlock != NULL) attached.unlock(attached.context);
}

psa_status_t pk_psa_status(pk_status status) {
  switch (status) {
    case PK_OK:
      return PSA_SUCCESS;
    case PK_OUT_OF_RANGE:
    case PK_NOT_ON_CURVE:
    case PK_NOT_IN_SUBGROUP:
    case PK_BAD_MODULUS:
    case PK_BAD_INPUT:
      return PSA_ERROR_INVALID_ARGUMENT;
    case PK_UNSUPPORTED:
      return PSA_ERROR_NOT_SUPPORTED;
    case PK_BAD_SIGNATURE:
      return PSA_ERROR_INVALID_SIGNATURE;
    case PK_BAD_NONCE: /* only a broken source gives one */
    case PK_NO_RANDOM:
    case PK_NO_ENTROPY:
      return PSA_ERROR_INSUFFICIENT_ENTROPY;
    case PK_PENDING:
    case PK_BUSY:
    case PK_NO_STREAM:
      return PSA_ERROR_BAD_STATE;
    case PK_SEALED: /* for another use */
    case PK_LOCKED:
      return PSA_ERROR_NOT_PERMITTED;
    case PK_NO_DEVICE:
      return PSA_ERROR_COMMUNICATION_FAILURE;
    case PK_MESSAGE_CHANGED:
    case PK_FAULT:
      return PSA_ERROR_CORRUPTION_DETECTED;
    default:
      return PSA_ERROR_HARDWARE_FAILURE;
  }
}

/* A zeroize would destroy keys that an earlier boot stage has sealed, and may have locked out. */
static pk_status restart_with_vault(pk_device* device) {
  const pk_status status = pk_attach(device, &device->platform);
  if (status != PK_OK) return status;
  pk_psa_keep_slots(pk_sealed_keys(device));
  return pk_psa_sweep(device);
}

static pk_status restart_without_vault(pk_device* device) {
  pk_psa_keep_slots(0);
  return pk_init(device, &device->platform);
}

/* If the device does not start, it is not ready, and the next call tries again. The application's
 * choice of blinding must outlast that. */
static pk_status restart(void) {
  pk_device* device = attached.device;
  const uint8_t blinding = device->blinding;
  const pk_status status =
      pk_psa_seals() ? restart_with_vault(device) : restart_without_vault(device);
  device->blinding = blinding;
  return status;
}

psa_status_t pk_psa_enter(pk_device** device, psa_status_t if_detached) {
  lock();
  *device = attached.device;
  if (attached.device == NULL) return if_detached;
  return pk_psa_status(attached.device->ready ? pk_psa_sweep(attached.device) : restart());
}

psa_status_t pk_psa_leave(psa_status_t status) {
  if (status == PSA_ERROR_COMMUNICATION_FAILURE && attached.device->ready) restart();
  unlock();
  return status;
}

psa_status_t pk_psa_attach(const pk_psa_config* config) {
  if (config == NULL || config->device == NULL ||
      (config->lock == NULL) != (config->unlock == NULL)) {
    return PSA_ERROR_INVALID_ARGUMENT;
  }
  if (attached.device != NULL || !config->device->ready) return PSA_ERROR_BAD_STATE;
  attached = *config;
  pk_psa_reset_slots(config);
  return PSA_SUCCESS;
}

psa_status_t pk_psa_erase_keys(void) {
  pk_device* device;
  psa_status_t status = pk_psa_enter(&device, PSA_SUCCESS);
  pk_psa_free_all_keys();
  if (status == PSA_SUCCESS && device != NULL) status = pk_psa_status(pk_psa_sweep(device));
  return pk_psa_leave(status);
}

psa_status_t pk_psa_detach(void) {
  const psa_status_t status = pk_psa_erase_keys();
  pk_psa_wipe(&attached, sizeof attached);
  return status;
}

unsigned pk_psa_free_slots(void) {
  lock();
  const unsigned count = attached.device != NULL ? pk_psa_count_free_slots(attached.device) : 0;
  unlock();
  return count;
}
