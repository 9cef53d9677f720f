/* Inside the driver: a pk_hash_context, as a part of another call. */
#ifndef PKCORE_HASH_H
#define PKCORE_HASH_H

#include "pkcore_message.h"

void pk_open_context(pk_device* device, pk_hash_context* context, pk_sha sha);
/* It sets the call's outputs, so pk_run comes next. */
void pk_update_context(pk_device* device, pk_hash_context* context, pk_number piece);
/* Appends the step that leaves the digest in PK_DIGEST. Returns 0 if the call has failed. */
int pk_finish_context(pk_device* device, const pk_hash_context* context);

#endif
