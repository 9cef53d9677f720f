// Registers in plain memory, with no hardware behind them. Every program succeeds, and leaves a
// secret in every readable slot.
#pragma once

#include <cstring>

#include "driver/pkcore.h"
#include "driver/pkcore_registers.h"
#include "tb_cpp/constant_time/marks.h"

namespace tb {

// How the driver moves words.
enum class Port { mapped, callbacks, read_words };

class Mock {
 public:
  static constexpr unsigned kFieldBits = 163;
  static constexpr uint32_t kFull =
      1U << PK_CAPABILITIES_MONTGOMERY | 1U << PK_CAPABILITIES_LADDER |
      1U << PK_CAPABILITIES_KOBLITZ | 1U << PK_CAPABILITIES_ADDER |
      1U << PK_CAPABILITIES_PROTOCOLS | 1U << PK_CAPABILITIES_FOLD | 1U << PK_CAPABILITIES_COMB |
      1U << PK_CAPABILITIES_INVERTER | kFieldBits << PK_CAPABILITIES_FIELD |
      1U << PK_CAPABILITIES_SHA2 | 1U << PK_CAPABILITIES_CURVE25519 |
      PK_MAX_BYTES << PK_CAPABILITIES_MAX_BYTES | 1U << PK_CAPABILITIES_DECOMPRESS |
      1U << PK_CAPABILITIES_VAULT;

  explicit Mock(uint32_t capabilities) {
    at(PK_REG_ID) = PK_VALUE_ID;
    at(PK_REG_VERSION) = PK_VALUE_VERSION;
    at(PK_REG_CAPABILITIES) = capabilities;
    at(PK_REG_CURVE_BYTES) = PK_MAX_CURVE_BYTES;
    at(PK_REG_VAULT) = PK_SEALED_KEYS << PK_VAULT_KEYS | 1U << PK_VAULT_CHECKS;
  }

  // The registers come first in a Mock, so one context serves pk_mapped_read and the others.
  pk_platform platform(Port port) {
    const bool mapped = port == Port::mapped;
    return {.context = this,
            .read = mapped ? pk_mapped_read : read,
            .write = mapped ? pk_mapped_write : write,
            .random = random,
            .wait = [](void* mock) { of(mock).run(); },
            .max_polls = 2,
            .read_words = port == Port::read_words ? read_words : nullptr};
  }

  // The results are zeros, which add nothing to the receipt that the driver has folded so far.
  void run() {
    std::memset(&slot(0), 0, kReadableSlots * kSlotBytes);
    tb_mark_secret(&slot(0), kReadableSlots * kSlotBytes);
    at(PK_REG_RECEIPT) = device.call.receipt ^ receipt_error;
    tb_mark_secret(&at(PK_REG_RECEIPT), 4);
    at(PK_REG_STATUS) = 1U << PK_STATUS_DONE;
    receipt_error = 0;
  }

  // Its lowest word.
  uint32_t& slot(unsigned index) { return at(PK_REG_SLOTS + kSlotBytes * index); }

 private:
  static constexpr size_t kSlotBytes = 512, kSlots = 32, kReadableSlots = 14;

  static Mock& of(void* context) { return *static_cast<Mock*>(context); }
  static uint32_t read(void* mock, uint32_t offset) { return of(mock).at(offset); }
  static void write(void* mock, uint32_t offset, uint32_t value) { of(mock).at(offset) = value; }
  static void read_words(void* mock, uint32_t offset, uint32_t* words, size_t count) {
    std::memcpy(words, &of(mock).at(offset), 4 * count);
  }
  static int random(void*, uint8_t* bytes, size_t length) {
    std::memset(bytes, 0, length);
    tb_mark_secret(bytes, length);
    return 0;
  }

  uint32_t& at(size_t offset) { return registers_[offset / 4]; }

  uint32_t registers_[(PK_REG_SLOTS + kSlots * kSlotBytes) / 4] = {};

 public:
  pk_device device = {};
  uint32_t receipt_error = 0;  // of the next program
};

}  // namespace tb
