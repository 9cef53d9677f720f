/* An accelerator for a program on a Linux host: the simulated RTL, a board on a serial port, or a
 * UIO device. Build with `pkg-config --cflags --libs pkcore-host`. See docs/host.md.
 *
 * One pk_host serves one caller at a time. Any number may be open, in any threads. */
#ifndef PKCORE_HOST_H
#define PKCORE_HOST_H

#include "pkcore.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pk_host pk_host;

/* `name` is "sim", "sim:lean", a serial port as DEVICE or DEVICE@BAUD, or a UIO device. NULL or ""
 * stands for the variable PKCORE_DEVICE, or for "sim" without it. Ask pk_host_error whether it
 * worked, and close the result in either case. */
pk_host* pk_host_open(const char* name);

/* For pk_init. Its random bytes are the system's. */
const pk_platform* pk_host_platform(pk_host* host);

/* NULL, or why the device could not be opened or has failed since. After a failure the driver's
 * calls are PK_NO_DEVICE: close the host, and open it again. In the child of a fork, a simulated
 * device goes on as a copy, and a real one fails. */
const char* pk_host_error(const pk_host* host);

/* NULL is ignored. */
void pk_host_close(pk_host* host);

#ifdef __cplusplus
}
#endif

#endif
