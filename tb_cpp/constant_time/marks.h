/* Secrets are what Valgrind's memcheck calls undefined. Only marks.c includes Valgrind's header, so
 * `make objects` and the linters do without it. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The bytes keep their values. */
void tb_mark_secret(void* bytes, size_t length);
/* Whether every bit is. Never, outside memcheck. */
int tb_is_secret(const void* bytes, size_t length);
/* The driver's PK_VERDICT: whether `verdict` is true, as a public bit. */
int tb_reveal(int verdict);

#ifdef __cplusplus
}
#endif
