#include "board.h"

#include <stdarg.h>

#include <generated/mem.h>
#include <irq.h>
#include <system.h>

#define MCAUSE_INTERRUPT 0x80000000u

/* The system has no source of random bytes, so the firmware signs as RFC 6979 does. */
const pk_platform board_platform = {
    .context = (void*)PKCORE_BASE, /* NOLINT(performance-no-int-to-ptr): it is an address */
    .read = pk_mapped_read,
    .write = pk_mapped_write,
    .max_polls = 100000,
};

static void (*volatile interrupt_handler)(void);

void board_flush_caches(void) {
  flush_cpu_dcache();
  flush_cpu_icache();
}

void board_set_interrupt(void (*handler)(void)) {
  irq_setie(0);
  interrupt_handler = handler;
  pkcore_ev_enable_write(1);
  irq_setmask(1u << PKCORE_INTERRUPT);
  irq_setie(handler != NULL);
}

/* LiteX's start-up code calls this for every trap. */
void isr(void) {
  const uint32_t cause = csrr(mcause);
  if ((cause & MCAUSE_INTERRUPT) == 0) {
    board_print("\nFAILED: exception %u at address %u\n", cause, (uint32_t)csrr(mepc));
    board_exit(2);
  }
  if (irq_pending() & 1u << PKCORE_INTERRUPT) interrupt_handler();
}

static void send(char character) {
  while (uart_txfull_read()) continue;
  uart_rxtx_write((uint8_t)character);
}

static void send_number(uint32_t number) {
  if (number >= 10) send_number(number / 10);
  send((char)('0' + number % 10));
}

static void send_hex(const pk_number* number) {
  static const char digits[] = "0123456789abcdef";
  for (size_t i = 0; i < number->length; ++i) {
    send(digits[number->bytes[i] >> 4]);
    send(digits[number->bytes[i] & 15]);
  }
}

void board_print(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (; *format != '\0'; ++format) {
    if (*format != '%') {
      send(*format);
    } else if (*++format == 'u') {
      send_number(va_arg(arguments, uint32_t));
    } else if (*format == 'x') {
      send_hex(va_arg(arguments, const pk_number*));
    } else {
      for (const char* text = va_arg(arguments, const char*); *text != '\0'; ++text) send(*text);
    }
  }
  va_end(arguments);
}

void board_reset(void) {
  while (!uart_txempty_read()) continue;
  ctrl_reset_write(1u << CSR_CTRL_RESET_SOC_RST_OFFSET);
  for (;;) continue;
}

void board_exit(uint8_t status) {
  while (!uart_txempty_read()) continue;
  bench_exit_write(status);
  for (;;) continue;
}
