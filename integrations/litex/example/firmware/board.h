/* What the firmware needs of the LiteX system. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

#include <generated/csr.h>

#include "pkcore.h"

extern const pk_platform board_platform;

/* The clock's cycles since the reset. */
static inline uint32_t board_cycles(void) { return bench_cycles_read(); }

/* How often board_reset has been called since power-up. */
static inline uint32_t board_resets(void) { return bench_resets_read(); }

void board_flush_caches(void);

/* Calls `handler` while the accelerator's interrupt is high. NULL masks the interrupt. */
void board_set_interrupt(void (*handler)(void));

/* Writes to the UART. It knows %s for a string, %u for a uint32_t, and %x for a pk_number*. */
void board_print(const char* format, ...);

/* Resets the processor, the accelerator and the bus, once the UART has sent everything. */
__attribute__((noreturn)) void board_reset(void);

/* Ends the simulation, once the UART has sent everything. */
__attribute__((noreturn)) void board_exit(uint8_t status);

#endif
