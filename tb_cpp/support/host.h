// A device that the host library has opened, with the driver on it.
#pragma once

#include <string>

#include "driver/pkcore.h"
#include "sim/host/pkcore_host.h"

namespace tb {

class Host {
 public:
  explicit Host(const char* name)
      : host_{pk_host_open(name)}, initialised{pk_init(&device, pk_host_platform(host_))} {}
  Host(const Host&) = delete;
  ~Host() { pk_host_close(host_); }

  // Empty if there is none.
  std::string error() const {
    const char* text = pk_host_error(host_);
    return text != nullptr ? text : "";
  }

  // Whether 2^10 mod 1001 comes out as 23.
  bool computes() {
    const uint8_t modulus[] = {0x03, 0xe9}, base = 2, exponent = 10;
    uint8_t result[2] = {};
    return pk_power(&device, pk_bytes(modulus, 2), pk_bytes(&base, 1), pk_bytes(&exponent, 1),
                    result) == PK_OK &&
           result[0] == 0 && result[1] == 23;
  }

 private:
  pk_host* host_;

 public:
  pk_device device{};
  pk_status initialised;
};

}  // namespace tb
