/* The parts of the example. Each prints what it does. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include "pkcore.h"

void derive_identity(void);
void use_identity(void);
void measure_operations(pk_device* device);
void sign_under_interrupts(pk_device* device);
void check_images(pk_device* device);

/* Each ends the run as failed, unless the result is the right one. */
void expect_status(const char* what, pk_status status, pk_status right);
void expect_bytes(const char* what, const uint8_t* bytes, pk_number right);

#endif
