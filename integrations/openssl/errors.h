// Failures are exceptions inside the provider, and entries of OpenSSL's error queue outside.
#pragma once

#include <stdexcept>
#include <string>

namespace provider {

enum class Reason {
  cannot_open = 1,
  device_failed,
  refused,
  bad_signature,
  short_buffer,
  cannot_log,
  libcrypto,
  internal,
};

struct Failure : std::runtime_error {
  explicit Failure(Reason reason, const std::string& detail = "")
      : runtime_error{detail}, reason{reason} {}

  Reason reason;
};

// For a call of libcrypto, which has queued the cause itself.
void require(bool succeeded);
void require_room(size_t room, size_t needed);

void report(const std::exception& error) noexcept;

// No exception may reach libcrypto. It gets 0 or a null pointer.
template <class Body>
auto guarded(Body body) noexcept -> decltype(body()) {
  try {
    return body();
  } catch (const std::exception& error) {
    report(error);
    return {};
  }
}

}  // namespace provider
